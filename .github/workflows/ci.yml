name: CI

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      thorough:
        description: Add the long runs
        type: boolean
        default: false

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
    timeout-minutes: ${{ inputs.thorough && 180 || 60 }}
    steps:
      - uses: actions/checkout@v5
      - name: Note the runner's JDK
        run: echo "JDK_BEFORE=$JAVA_HOME $(command -v java)" >>"$GITHUB_ENV"
      - name: Run the action on a fresh runner
        uses: ./
        with:
          command: verify
      - name: Check that the action left the JDK alone
        run: test "$JAVA_HOME $(command -v java)" = "$JDK_BEFORE"
      - uses: actions/setup-java@v5
        if: ${{ !cancelled() }}
        with:
          distribution: temurin
          java-version: "25"
      - uses: mamba-org/setup-micromamba@v2
        if: ${{ !cancelled() }}
      - name: Test
        if: ${{ !cancelled() }}
        run: .ci/run ${{ inputs.thorough && '--thorough' || '' }}
      # This follows the tests because they install GNU's Objective-C runtime, without which Linux runs no class.
      - name: Verify on this hardware
        if: ${{ !cancelled() }}
        uses: ./
        with:
          command: verify
          arguments: |
            --target=${{ matrix.target }}
            --require=executed
            --record=${{ matrix.target }}.recording
            --format=junit
            --output=${{ matrix.target }}.xml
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
