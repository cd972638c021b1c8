name: truesize
description: Verify C and Objective-C layouts, check Java bindings against them, or audit what they cost.

inputs:
  command:
    description: verify, check or audit, or any other truesize command.
    required: true
  arguments:
    description: One argument on each line, taken as it stands.
    default: ""

runs:
  using: composite
  steps:
    - id: jdk
      uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: "25"
        # The caller's later steps keep their JAVA_HOME, PATH and Maven settings.
        set-default: false
        overwrite-settings: false
    - shell: bash
      env:
        JAVA_HOME: ${{ steps.jdk.outputs.path }}
        TRUESIZE_COMMAND: ${{ inputs.command }}
        TRUESIZE_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/verify-scripts/action.sh"'
