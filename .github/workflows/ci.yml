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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # The tests install their other tools with it.
      - uses: mamba-org/setup-micromamba@v2
      # The oldest Rust that Cargo.toml allows, so a new release's lints cannot fail an unchanged commit.
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: sh .ci/run
