name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: macos-26, target: arm64-macos }
          - { runner: macos-15-intel, target: x86_64-macos }
          - { runner: ubuntu-24.04-arm, target: arm64-linux }
          - { runner: ubuntu-24.04, target: x86_64-linux }
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Verify on this hardware
        uses: ./
        with:
          command: verify
          arguments: |
            --target=${{ matrix.target }}
            --require=executed
            --record=${{ matrix.target }}.recording
            --format=junit
            --output=${{ matrix.target }}.xml
      - uses: mamba-org/setup-micromamba@v2
        if: ${{ !cancelled() }}
      - name: Test
        if: ${{ !cancelled() }}
        run: .ci/run
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.target }}
          path: |
            ${{ matrix.target }}.recording
            ${{ matrix.target }}.xml
            target/*-reports/TEST-*.xml

  replay:
    needs: verify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: recordings
      - name: Replay every recording
        run: |
          replays=()
          for recording in recordings/*/*.recording; do replays+=(--replay "$recording"); done
          JAVA_HOME=$JAVA_HOME_25_X64 verify-scripts/run.sh verify "${replays[@]}" --require recorded --format markdown \
            --target arm64-macos,x86_64-macos,arm64-linux,x86_64-linux >>"$GITHUB_STEP_SUMMARY"
