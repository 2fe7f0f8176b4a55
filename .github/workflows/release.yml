name: Build, test and release

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: .ci/run
      - run: npm run compile
      - uses: actions/upload-artifact@v4
        with: { name: executables, path: dist/release, if-no-files-found: error }

  test:
    needs: build
    name: test ${{ matrix.file }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, file: harness-linux-x64, suites: test/cli test/sandbox }
          - { runner: ubuntu-24.04-arm, file: harness-linux-arm64, suites: test/cli test/sandbox }
          - { runner: macos-15-intel, file: harness-macos-x64, suites: test/cli test/sandbox }
          - { runner: macos-15, file: harness-macos-arm64, suites: test/cli test/sandbox }
          # test/cli needs /bin/sh and a pseudo-terminal.
          - { runner: windows-2025, file: harness-windows-x64.exe, suites: test/sandbox }
          - { runner: windows-11-arm, file: harness-windows-arm64.exe, suites: test/sandbox }
    env:
      HARNESS_BIN: ${{ github.workspace }}/dist/release/${{ matrix.file }}
      SUITES: ${{ matrix.suites }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - uses: actions/download-artifact@v4
        with: { name: executables, path: dist/release }
      - name: Do the main job
        run: |
          chmod +x "$HARNESS_BIN"
          git config --global user.name Test
          git config --global user.email test@example.com
          job=$PWD/test/distribution/main_job.sh
          cd "$(mktemp -d)"
          sh "$job" "$HARNESS_BIN"
      - name: Run the suites against the executable
        run: |
          read -ra suites <<<"$SUITES"
          npx deno test -A --no-check --parallel "${suites[@]}"

  release:
    needs: test
    if: startsWith(github.ref, 'refs/tags/v')
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: executables, path: release }
      - name: Publish what was tested
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
          (cd release && sha256sum -c SHA256SUMS)
          url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          sed "s|own_release=\$|own_release=$url|" install.sh >release/install.sh
          gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
