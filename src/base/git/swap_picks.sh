# The editor of `unlombok rebase`. In Git's list, it puts each commit's stand-in in its place.
set -e
list=$1
# Git keeps this folder until the rebase ends, also across `--continue`.
picks=$(dirname "$list")/unlombok
cp -R "$UNLOMBOK_PICKS" "$picks"

while read -r command commit rest; do
    if [ "$command" = pick ] || [ "$command" = p ]; then
        read -r command commit <"$picks/for-$(git rev-parse --verify "$commit^{commit}")"
    fi
    printf '%s\n' "$command${commit:+ $commit}${rest:+ $rest}"
done <"$list" >"$picks/list"

echo 'exec sh "$(git rev-parse --git-path rebase-merge)/unlombok/name_originals.sh"' >>"$picks/list"
mv "$picks/list" "$list"
