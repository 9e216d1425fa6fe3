"""Each package imports only from the layers below it."""

import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

MAY_IMPORT = {
    "cli": {"workflows", "annotate", "db", "corpus"},
    "workflows": {"annotate", "db", "model", "corpus"},
    "annotate": {"db", "corpus"},
    "db": {"corpus"},
    "model": {"corpus"},
    "corpus": set(),
}
NETWORK = {"httpx", "socket", "urllib", "label_studio_sdk"}
DATABASE = {"sqlalchemy", "alembic"}
BARRED = {"corpus": NETWORK | DATABASE | {"sqlite3", "torch", "transformers"}, "model": DATABASE}


def imported(path):
    """The first name of each import, with relative ones resolved from the repository's root."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            for alias in node.names:
                yield [*base, *(node.module.split(".") if node.module else []), alias.name][0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_from_below(package):
    barred = set(MAY_IMPORT) - MAY_IMPORT[package] - {package}
    barred |= BARRED.get(package, set()) | {"synesth_corpus"}
    files = list((ROOT / package).rglob("*.py"))
    assert files
    assert [(path.name, name) for path in files for name in imported(path) if name in barred] == []


def test_the_command_line_starts_without_the_slow_libraries():
    code = "import sys, synesth_corpus.cli.app; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"torch", "numpy", "sqlalchemy", "httpx", "rich"} & set(loaded.stdout.split())
