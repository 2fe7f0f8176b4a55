name: harness check
description: Fails a branch whose changes no task has proved, and posts each task's handoff as the job summary.

inputs:
  since:
    description: >-
      The branch or commit to compare with, and to take the rules from. By default the target of the pull request or
      merge queue, or else the default branch.
    default: ""
  project:
    description: The project's folder, from the workspace.
    default: .
  strict:
    description: Whether gaps in the format fail a project that is still adopting it.
    default: "false"
  sarif-file:
    description: Where to write a SARIF log, from the workspace. By default none is written.
    default: ""

runs:
  using: composite
  steps:
    - name: Build harness
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && node scripts/setup.mjs
    - name: Check the branch
      shell: bash
      env:
        INPUT_SINCE: ${{ inputs.since || github.event.merge_group.base_sha }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
