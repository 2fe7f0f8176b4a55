# Copy this to .github/workflows/harness.yml. For OWNER and COMMIT, put the repository of harness and a commit of it.
name: harness

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - uses: OWNER/harness@COMMIT
        with:
          sarif-file: harness.sarif
      # Optional, and only where code scanning is turned on.
      - if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: harness.sarif
