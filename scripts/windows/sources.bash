# Shared by the scripts that build libraries for Windows from Debian's source packages.
# shellcheck source=scripts/setup.bash
source "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"

libraries=$root/build/windows/libraries
work=$root/build/windows/work
export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig # Or it would offer this system's libraries.

# Downloads a source package, and unpacks it with Debian's patches as $work/PACKAGE.
fetch_source() {
    local package=$1 uri file hash
    # shellcheck source=/dev/null
    open_own_apt "$work/apt" deb-src "$(source /etc/os-release && echo "$VERSION_CODENAME")"
    mkdir -p "$work/archives" "$work/$package"
    # Each file is checked against Debian's signed list, so the makers' own signatures are not fetched.
    while read -r uri file _ hash; do
        [[ $file == *.tar.[gxb]z* && $file != *.asc ]] || continue
        /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "${uri//\'/}" "$work/archives/$file" "$hash"
        if [[ $file == *.debian.tar.* ]]; then
            tar -xf "$work/archives/$file" -C "$work/$package"
            version=${file#*_}
            version=${version%.debian.tar.*}
        else
            tar -xf "$work/archives/$file" -C "$work/$package" --strip-components=1
        fi
    done < <(cd "$work" && "${own_apt[@]}" source --print-uris --only-source "$package")
    dpkg-source --before-build "$work/$package"
}

# Runs the function build_PACKAGE in that package's source, unless the same function has been run before.
# It keeps the package's copyright file and version for the archive's notices.
provide() {
    local package=$1 version recipe
    local function=build_${package//-/_} notes=$libraries/notices/$package
    recipe=$(declare -f "$function" | sha256sum)
    [[ ! -f $notes/recipe || $(<"$notes/recipe") != "$recipe" ]] || return 0

    echo "Building $package for Windows. Its log is $work/$package.log"
    rm -rf "${work:?}/$package" "$notes"
    mkdir -p "$work" "$notes"
    # In the background, as under an `if` a failing command would not end it.
    {
        fetch_source "$package"
        echo "$version" >"$notes/version"
        cd "$work/$package" || exit
        "$function"
    } &>"$work/$package.log" &
    if ! wait $!; then
        tail -n 30 "$work/$package.log"
        return 1
    fi
    cp "$work/$package/debian/copyright" "$notes/copyright"
    echo "$recipe" >"$notes/recipe"
    rm -rf "${work:?}/$package"
} >&2

# Configures, builds and installs the CMake project in the current folder.
cmake_install() {
    cmake -S . -B built -G Ninja --toolchain "$root/scripts/windows/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$libraries" -DBUILD_TESTING=OFF "$@"
    cmake --build built --parallel "$(getconf _NPROCESSORS_ONLN)"
    cmake --install built
}
