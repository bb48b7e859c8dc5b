name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: bash .ci/run
      - if: matrix.python == '3.11'
        uses: actions/upload-artifact@v4
        with:
          name: book
          path: _build/html

  # To a branch, because Colab opens the chapters from it. Set Pages to deploy from gh-pages.
  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Start an empty branch
        run: git switch --orphan gh-pages
      - uses: actions/download-artifact@v4
        with:
          name: book
      - name: Push the book
        run: |
          touch .nojekyll  # or Pages drops the folders whose names start with an underscore
          git add --all
          git -c user.name="github-actions[bot]" \
            -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit --quiet --message "Publish $GITHUB_SHA"
          git push --force origin gh-pages
