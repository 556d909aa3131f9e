# Shared by the other scripts. Everything here prints to standard error, so that the program's
# own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

project_version() {
    sed -En 's/^project\(Fliptween VERSION ([0-9.]+).*/\1/p' "$root/CMakeLists.txt"
}

# Installs the missing packages that packages.txt lists for one use, such as build or lint.
install_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    local use package missing=()
    while read -r use package _; do
        if [[ $use == "$1" && $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done <"$root/scripts/packages.txt"
    ((${#missing[@]} > 0)) || return 0

    echo "Fliptween needs these packages, and will now install them: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update -q
    "${apt[@]}" install -qy --no-install-recommends "${missing[@]}"
} >&2

# Installs what tests/consumers/package-lock.json lists. A Node.js that is on PATH is kept.
install_node_modules() {
    command -v node >/dev/null || install_packages node
    local folder=$root/tests/consumers
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund)
} >&2

# Runs Cargo on the Rust bindings. A Rust that is on PATH is kept.
run_cargo() {
    install_packages build
    command -v cargo >/dev/null || install_packages rust
    if ! { cargo clippy --version && cargo fmt --version; } &>/dev/null; then
        if command -v rustup >/dev/null; then rustup component add clippy rustfmt; else install_packages rust; fi
    fi
    (cd "$root/core/bindings/rust" && cargo "$@")
} >&2

# Configures a preset if need be. If that fails, CMake has named what it lacks.
configure() {
    local tool log absent=()
    for tool in cmake ninja; do
        command -v "$tool" >/dev/null || absent+=("$tool")
    done
    if ((${#absent[@]} > 0)); then
        echo "Missing: ${absent[*]}"
    elif log=$(cd "$root" && cmake --preset "$@" 2>&1); then
        return 0
    else
        echo "$log"
    fi
    echo "To be built, Fliptween needs:"
    sed -En 's/^build +[^ ]+ +/  - /p' "$root/scripts/packages.txt"
    return 1
} >&2

# Builds targets of the release preset, and is silent if they are up to date.
build() {
    install_packages build
    # shellcheck disable=SC2016 # dpkg-query fills this in.
    if command -v dpkg >/dev/null && dpkg --compare-versions "$(dpkg-query -W -f '${Version}' qt6-svg-dev)" ge 6.6; then
        install_packages newer-qt
    fi
    [[ -f $root/build/release/build.ninja && -z ${FLIPTWEEN_WERROR:-} ]] || configure release
    cmake --build "$root/build/release" --target "$@" | { grep -vE 'Re-checking globbed|no work to do' || true; }
} >&2

# Gives apt a home of its own in a folder, with one source, and reads that source's lists. The system's packages
# and settings are left alone. The command to use afterwards is in the array `own_apt`.
#     open_own_apt FOLDER deb|deb-src SUITE
open_own_apt() {
    local home=$1 mirror
    mkdir -p "$home"/{lists/partial,cache/archives/partial,parts}
    : >"$home/status"
    # shellcheck disable=SC2016 # apt fills these in.
    mirror=$(apt-get indextargets --format '$(REPO_URI) $(LABEL)' | awk '$2 == "Debian" && !found++ { print $1 }')
    if [[ -z $mirror ]]; then
        echo "apt knows of no Debian mirror. This needs Debian, after apt-get update."
        return 1
    fi
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" >"$home/sources.list"
    own_apt=(apt-get -qq -o Dir::Etc::SourceList="$home/sources.list" -o Dir::Etc::SourceParts="$home/parts"
        -o Dir::State::Lists="$home/lists" -o Dir::State::Status="$home/status" -o Dir::Cache="$home/cache"
        -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)")
    "${own_apt[@]}" update
} >&2

# Unpacks packages of Debian unstable, and all that they depend on, into a folder.
#     unpack_unstable FOLDER PACKAGE...
unpack_unstable() {
    local folder=$1 package
    shift
    open_own_apt "$folder.apt" deb unstable
    "${own_apt[@]}" install --download-only --no-install-recommends -y "$@"
    mkdir -p "$folder"
    for package in "$folder".apt/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$folder"
    done
    rm -r "$folder.apt"
} >&2
