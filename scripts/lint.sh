#!/bin/bash
# Runs every linter, and fails at the end if any did.
#   lint.sh VENV      VENV holds the tools of lint-requirements.txt
set -uo pipefail
tools=$(realpath "$1")/bin
cd "$(dirname "$0")/.." || exit 2
status=0

# Lists the project's files that match a `find` expression.
sources() {
  find . \( -name .build -o -name .git -o -name .dart_tool -o -name build -o -name ephemeral \) -prune \
    -o -type f \( "$@" \) -print0
}

# Runs a command on the files named on standard input, if there are any.
check() {
  echo "lint: ${1##*/} $2"
  xargs -0 --no-run-if-empty "$@" || status=1
}

check swift format lint --strict --parallel < <(sources -name '*.swift')
check clang-format --dry-run --Werror < <(sources -name '*.[ch]' -o -name '*.cc' -o -name '*.cpp')
check shellcheck --external-sources --source-path=SCRIPTDIR < <(sources -name '*.sh' -o -path ./.ci/run)
check "$tools/ruff" check --quiet < <(sources -name '*.py')
check "$tools/ruff" format --check --quiet < <(sources -name '*.py')
check "$tools/mypy" --strict --cache-dir .build/mypy < <(sources -name '*.py' ! -path './Tests/*' ! -path './python/tests/*')
actionlint=$(scripts/fetch-actionlint.sh .build/actionlint) || exit 1
check "$actionlint" -oneline < <(sources -path './.github/workflows/*')
exit "$status"
