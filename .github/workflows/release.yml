name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the library asks for an old glibc.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-22.04-arm }
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
          - { target: x86_64-apple-darwin, os: macos-latest }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: aarch64-apple-ios, os: macos-latest }
          - { target: aarch64-linux-android, os: ubuntu-latest }
          - { target: x86_64-linux-android, os: ubuntu-latest }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: Link with the NDK
        if: contains(matrix.target, 'android')
        run: |
          name=$(echo "$TARGET" | tr 'a-z-' 'A-Z_')
          tools="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin"
          echo "CARGO_TARGET_${name}_LINKER=$tools/${TARGET}24-clang" >> "$GITHUB_ENV"
      - run: cargo +stable build --locked --release --package highground-godot --target "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          if-no-files-found: error
          path: |
            target/${{ matrix.target }}/release/libhighground.so
            target/${{ matrix.target }}/release/libhighground.dylib
            target/${{ matrix.target }}/release/highground.dll

  package:
    needs: library
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: libraries
      - name: Package
        run: |
          rustup toolchain install stable --profile minimal
          targets=()
          for folder in libraries/*; do
            target=$(basename "$folder")
            mkdir -p "target/$target"
            mv "$folder" "target/$target/release"
            targets+=(--target "$target")
          done
          cargo +stable xtask package --no-build "${targets[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: highground
          path: dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --generate-notes
