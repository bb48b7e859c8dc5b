#!/bin/sh
# Install fpnlib into an empty environment outside the checkout, and use it as the README does.
# It installs a wheel built from this checkout, or the requirement given, such as git+file:///path.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
unset PYTHONPATH

"${PYTHON:-python3}" -m venv "$away/env"
cd "$away"
if [ $# = 0 ]; then
    env/bin/pip wheel --quiet --no-deps "$checkout"
    set -- fpnlib-*.whl
fi
env/bin/pip install --quiet "$1"

# shellcheck disable=SC2016  # the backticks are Markdown's
sed -n '/^```python$/,/^```$/{/^```/!p;}' "$checkout/README.md" >example.py
test -s example.py
env/bin/python example.py
env/bin/fpnlib verify >report.txt || { cat report.txt; exit 1; }
tail -n 1 report.txt
