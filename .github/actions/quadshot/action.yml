name: quadshot
description: Builds quadshot and puts it on the PATH, for golden-image tests and draw-call budgets
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ~/.cache/ccache
        key: quadshot-${{ runner.os }}-${{ github.sha }}
        restore-keys: quadshot-${{ runner.os }}-
    - shell: bash
      run: |
        root=$(realpath "$GITHUB_ACTION_PATH/../../..")
        "$root/scripts/run" doctor
        echo "$root/build" >> "$GITHUB_PATH"
