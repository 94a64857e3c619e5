name: unlombok
description: Fail a pull request that adds a use of Lombok, or a field that equals, hashCode, toString or a builder lacks.

inputs:
  base:
    description: The branch, tag or commit of `origin` that the change is compared with.
    default: ${{ github.base_ref || github.event.repository.default_branch }}
  args:
    description: More arguments for `unlombok check`, such as paths or `--build-files`, with blanks between them.
    default: ""

runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/unlombok
        key: unlombok-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && cargo install --locked --path . --root "$RUNNER_TEMP/unlombok"
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh"
      env:
        UNLOMBOK: ${{ runner.temp }}/unlombok/bin/unlombok
        BASE: ${{ inputs.base }}
        ARGS: ${{ inputs.args }}
