#!/bin/sh
# The merge strategy of `unlombok merge`. Git calls it with `BASE... -- HEAD COMMIT`, and it checks out the result that
# lies ready. Exit 1 tells Git of conflicts, and exit 2 that there is no result.
here=$(dirname "$0")
read -r ours theirs result <"$here/plan" || exit 2

while [ "$#" -gt 0 ] && [ "$1" != -- ]; do
    shift
done
if [ "$#" != 3 ] || [ "$3" != "$theirs" ] || [ "$(git rev-parse HEAD)" != "$ours" ]; then
    echo "unlombok: these are not the two commits that were expanded" >&2
    exit 2
fi

git read-tree -m -u --no-recurse-submodules --dry-run HEAD "$result" || exit 2
# The new name tells the next run that files may have changed.
mv "$here/plan" "$here/started" || exit 2
# If this file outlives the script, Git was killed and has left its lock on the index.
touch "$here/holds-index" || exit 2
git read-tree -m -u --no-recurse-submodules HEAD "$result"
status=$?
rm "$here/holds-index"
[ "$status" = 0 ] || exit 2

[ -s "$here/conflicts" ] || exit 0
git update-index -z --index-info <"$here/conflicts" || exit 2
exit 1
