#!/usr/bin/env bash
# The last step of action.yml. It has the program in UNLOMBOK, and the action's inputs in BASE and ARGS.
set -euo pipefail

# actions/checkout fetches one commit, and the merge base lies further back.
if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
    git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)"
fi
git fetch --quiet --no-tags --end-of-options origin "${BASE:?name the branch to compare with in the input called base}"

# The words stay text: no pattern among them is expanded.
read -ra arguments <<<"${ARGS//$'\n'/ }"
exec "$UNLOMBOK" check --since "$(git rev-parse FETCH_HEAD)" --output-format github ${arguments[@]+"${arguments[@]}"}
