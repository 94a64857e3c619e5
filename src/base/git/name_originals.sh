# The last step of `unlombok rebase`. Git has listed which commit it made of which stand-in. It copies the notes and calls
# the hook post-rewrite by that list, so the list has to name the branch's own commits.
set -e
picks=$(dirname "$0")
list=$picks/../rewritten-list
[ -f "$list" ] || exit 0

while read -r old new; do
    if [ -f "$picks/behind-$old" ]; then
        read -r old <"$picks/behind-$old"
    fi
    echo "$old $new"
done <"$list" >"$picks/list"
mv "$picks/list" "$list"
