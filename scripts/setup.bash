# Shared by the other scripts. Everything here prints to standard error, so that the program's
# own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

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
    [[ -f $root/build/release/build.ninja && -z ${FLIPTWEEN_WERROR:-} ]] || configure release
    cmake --build "$root/build/release" --target "$@" | { grep -vE 'Re-checking globbed|no work to do' || true; }
} >&2
