# No tag has been pushed yet, so this workflow has not been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add "$TARGET"
      - name: Build against glibc 2.17, which every cluster has
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild
          cargo zigbuild --locked --release --target "$TARGET.2.17"
          install -D "target/$TARGET/release/huarong" staged/bin/huarong
          scripts/check-glibc staged/bin/huarong 2.17
      - if: runner.os != 'Linux'
        run: cargo install --locked --path . --target "$TARGET" --root staged
      - name: Pack
        run: |
          cp README* LICENSE-* staged/bin
          node scripts/notices.js "$TARGET" > staged/bin/NOTICES.txt
          mkdir packed
          cd staged/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../packed/huarong-$TARGET.zip" ./*
          else
            tar -czf "../../packed/huarong-$TARGET.tar.gz" ./*
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the wheel
        run: |
          pip install "maturin[zig]"
          node scripts/notices.js "$TARGET" huarong-python > LICENSE-THIRD-PARTY.txt
          if [ "$RUNNER_OS" = Linux ]; then
            maturin build --release --target "$TARGET" --out packed --zig --compatibility manylinux2014
            maturin sdist --out packed
          else
            maturin build --release --target "$TARGET" --out packed
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: packed

  github:
    needs: binary
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packed
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packed/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # Both registries must first be told to trust this workflow: see docs/install.md.
  crates-io:
    needs: binary
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
      - id: auth
        uses: rust-lang/crates-io-auth-action@v1
      - run: cargo publish --locked --package huarong
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.auth.outputs.token }}

  pypi:
    needs: binary
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packed
          merge-multiple: true
      - name: Leave out the archives of the binary
        run: |
          mkdir dist
          cp packed/*.whl packed/huarong-[0-9]*.tar.gz dist
      - uses: pypa/gh-action-pypi-publish@release/v1
