# This workflow has never yet run. The build that it makes has been tried only under Wine, by `.ci/windows --build`.
name: Windows build

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install ".[freeze]"
      - run: python -m PyInstaller --noconfirm packaging/windows.spec
      - name: Win the demo with the build
        run: dist\autoplayer\autoplayer.exe demo
      - uses: actions/upload-artifact@v4
        with:
          name: autoplayer-windows
          path: dist/autoplayer-windows.zip

  # A job of its own, so that no dependency's code runs with the right to write.
  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: autoplayer-windows
      - run: gh release upload "$TAG" autoplayer-windows.zip --clobber
        env:
          TAG: ${{ github.event.release.tag_name }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
