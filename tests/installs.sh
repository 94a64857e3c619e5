#!/usr/bin/env bash
# Runs each install of docs/install.md outside the checkout, and expands a file with what it installed.
set -euo pipefail
cd "$(dirname "$0")/.."

# One folder and one profile for all builds, so that the dependencies compile once.
export CARGO_TARGET_DIR=$PWD/target/tmp/installs CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Fails unless the program in this folder expands a file, with no other program in reach.
expands() {
    local result
    result=$(echo '@lombok.Getter class A { int size; }' | PATH=$scratch/$1/bin "$scratch/$1/bin/unlombok" apply -)
    [[ $result == *'public int getSize()'* && $result != *lombok* ]]
    echo "ok: $1"
}

cargo_installs() {
    cargo install --quiet --debug --root "$scratch/$1" "${@:2}"
    expands "$1"
}

# A repository of the files as they are now, committed or not.
mkdir "$scratch/clone"
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -xm -C "$scratch/clone"
cd "$scratch"
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
git -C clone init --quiet
git -C clone add .
git -C clone -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message 'Add all'

make --directory clone dist PROFILE=dev DIST="$scratch/dist"

python3 -m venv wheel
PATH=$scratch/wheel/bin wheel/bin/pip install --quiet --no-index dist/*.whl
expands wheel

mkdir archive crate-source
tar -xzf dist/*.tar.gz -C archive --strip-components 1
expands archive
grep -q delombok archive/share/man/man1/unlombok.1
grep -q delombok archive/completions/unlombok.bash

# With the old dates of its files, cargo would take an earlier build for this one.
tar -xmzf dist/*.crate -C crate-source --strip-components 1
if [[ -e crate-source/fixtures || -e crate-source/tests ]]; then
    echo "the crate holds more than it needs" >&2
    exit 1
fi
cargo_installs crate-locked --path crate-source --locked
cargo_installs git --git "file://$scratch/clone"
