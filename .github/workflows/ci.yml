name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, rust, browser, install]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      # The tests install their other tools with it.
      - uses: mamba-org/setup-micromamba@v2
      # The oldest Rust that Cargo.toml allows, so a new release's lints cannot fail an unchanged commit.
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.stage }}
          cache-on-failure: true
          # Each is a build folder of its own. The action keeps the dependencies in it, and drops the rest.
          workspaces: |
            . -> target
            . -> target/wasm
            . -> target/install
            . -> target/install/wasm
      # The tests install WebKit themselves only as root, which a runner's user is not.
      - if: matrix.stage == 'browser'
        run: sudo apt-get update -qq && sudo apt-get install -qq --yes --no-install-recommends webkit2gtk-driver xvfb xauth
      - run: sh .ci/run ${{ matrix.stage }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots-${{ matrix.stage }}
          path: target/screenshots/failed-*
          if-no-files-found: ignore
