#!/usr/bin/env bash
# Builds the crate, the wheel and the archive for this system into $DIST, which is dist/ by default.
# Arguments go to `maturin build`. On Windows it runs in Git Bash.
set -euo pipefail
cd "$(dirname "$0")/.."

dist=${DIST:-dist}
target=${CARGO_TARGET_DIR:-target}
work=$target/tmp/dist
version=$(cargo pkgid | sed 's/.*[#@]//')
name=unlombok-$version-$(rustc --print host-tuple)
case $name in
    *windows*) python=python programs=Scripts suffix=.exe ;;
    *) python=python3 programs=bin suffix= ;;
esac
rm -rf "$work"
mkdir -p "$dist" "$work/$name"/{bin,completions}

cargo package --locked --no-verify --allow-dirty
cp "$target/package/unlombok-$version.crate" "$dist"

"$python" -m venv "$target/tmp/maturin"
PATH=$(cd "$target/tmp/maturin/$programs" && pwd):$PATH
requirement='maturin>=1.9,<2'
[[ " $* " != *" --zig "* ]] || requirement=${requirement/maturin/maturin[zig]}
pip install --quiet --disable-pip-version-check "$requirement"
maturin build --locked --profile "${PROFILE:-release}" --out "$work" "$@"
cp "$work"/*.whl "$dist"

# The archive gets the wheel's program, so that both hold one and the same.
"$python" -m zipfile --extract "$work"/*.whl "$work/wheel"
program=$work/$name/bin/unlombok$suffix
install "$work"/wheel/*.data/scripts/"unlombok$suffix" "$program"
"$program" man "$work/$name/share/man/man1"
for script in bash:unlombok.bash zsh:_unlombok fish:unlombok.fish powershell:_unlombok.ps1 elvish:unlombok.elv; do
    "$program" completions "${script%:*}" >"$work/$name/completions/${script#*:}"
done
case $name in
    *windows*) "$python" -m zipfile --create "$dist/$name.zip" "$work/$name" ;;
    *) tar -czf "$dist/$name.tar.gz" -C "$work" "$name" ;;
esac
ls "$dist"
