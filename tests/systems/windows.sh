#!/usr/bin/env bash
# Runs the snapshots, and the tests of paths, links, renames and line ends, with the Windows program.
# On Windows it runs in Git Bash. Elsewhere it needs Wine, MinGW-w64, Rust's sources, and a JDK for Windows in WINDOWS_JDK.
set -euo pipefail
cd "$(dirname "$0")/../.."

modules=(match_their_snapshots paths:: walking:: encodings:: commands:: project_format:: reports:: other_builds:: stored_formats::)
export LOMBOK_VERSIONS=1.18.48

if [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]]; then
    cargo test --locked --lib
    exec cargo test --locked --test suite -- "${modules[@]}"
fi

# Wine has no junctions, and neither Git nor Maven comes with it.
beyond_wine=(
    junction slow::
    the_diff_applies the_diff_of_an_absolute_path_applies encoding_keeps_the_bytes a_character_with_two_spellings
    a_journal_is_finished_for_repositories gitignore_skips_build_output git_ignores_no_file a_repository_inside_another
)
skipped=("${beyond_wine[@]/#/--skip=}")
echo "These tests can't run under Wine: ${beyond_wine[*]}"

target=x86_64-pc-windows-gnu
export CARGO_TARGET_DIR=$PWD/target/cross CARGO_PROFILE_DEV_DEBUG=false RUSTC_BOOTSTRAP=1
export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine LC_ALL=C.UTF-8
mkdir -p "$CARGO_TARGET_DIR/$target/tmp"
wineboot --init
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
    tests/systems/process_prng.c -ladvapi32
# The tests would start Maven for these. `make test` has fetched them.
cp -r target/tmp/jars "target/tmp/lombok-$LOMBOK_VERSIONS" "$CARGO_TARGET_DIR/$target/tmp"

# The tests have this checkout's paths compiled in, without a drive. So they have to work on Wine's drive for the root.
temporary=$(mktemp -d)
trap 'wineserver --kill; rm -rf "$temporary"' EXIT
for name in TEMP TMP; do
    wine reg add 'HKCU\Environment' /v $name /d "Z:${temporary//\//\\}" /f >/dev/null
done
export JAVA_HOME=Z:${WINDOWS_JDK:?} INSTA_WORKSPACE_ROOT=$PWD
cargo test --locked -Zbuild-std --target $target --lib -- "${skipped[@]}"
cargo test --locked -Zbuild-std --target $target --test suite -- "${modules[@]}" "${skipped[@]}"
