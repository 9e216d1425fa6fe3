"""What may import what: layers from those below, no command from another, and nothing in a circle."""

import ast
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter

import pytest

from synesth_corpus import workflows
from synesth_corpus.cli.app import STAGES, module_name
from tests.support import ROOT

MAY_IMPORT = {
    "cli": {"desk", "workflows", "findings", "annotate", "db", "corpus", "files"},
    "desk": {"workflows", "findings", "annotate", "corpus", "files"},
    "workflows": {"findings", "annotate", "db", "model", "corpus", "files"},
    "findings": {"annotate", "db", "model", "corpus", "files"},
    "annotate": {"db", "corpus", "files"},
    "db": {"corpus", "files"},
    "model": {"corpus", "files"},
    "corpus": {"files"},
    "files": set(),
}
NETWORK = {"httpx", "socket", "urllib", "label_studio_sdk"}
DATABASE = {"sqlalchemy", "alembic"}
HEAVY = NETWORK | DATABASE | {"sqlite3", "torch", "transformers"}
BARRED = {"files": HEAVY, "corpus": HEAVY, "model": DATABASE, "desk": DATABASE | {"sqlite3"}}
COMMANDS = [module_name(name) for names in STAGES.values() for name in names]
# These two are nothing but other commands in turn, and use them as any program would.
COMPOSITE = {"demo", "loop"}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in MAY_IMPORT
    for path in (ROOT / package).rglob("*.py")
}


def imports_of(path):
    """Each module and the name taken from it, with relative ones resolved from the root."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = ".".join([*base, *filter(None, [node.module])])
            if "migrations" in package:  # Alembic loads these by path, outside their package.
                module = module.removeprefix("synesth_corpus.")
            for alias in node.names:
                whole = f"{module}.{alias.name}".lstrip(".")
                yield (whole, None) if whole in FILES else (module, alias.name)


IMPORTS = [(module, *each) for module, path in FILES.items() for each in imports_of(path)]


def command_of(module):
    """`push` for cli.push, workflows.annotation.push and workflows.annotation.push_choosing."""
    package, *parts = module.split(".")
    if package not in ("cli", "workflows") or "shared" in parts:
        return None
    owners = [c for c in COMMANDS if parts and f"{parts[-1]}_".startswith(f"{c.rstrip('_')}_")]
    return max(owners, key=len, default=None)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_from_below(package):
    barred = set(MAY_IMPORT) - MAY_IMPORT[package] - {package}
    barred |= BARRED.get(package, set()) | {"synesth_corpus"}
    inside = [(module, target) for module, target, _ in IMPORTS if module.split(".")[0] == package]
    assert inside
    assert [(module, target) for module, target in inside if target.split(".")[0] in barred] == []


@pytest.mark.parametrize("package", ["cli", "workflows"])
def test_every_command_has_a_file_of_its_name(package):
    names = {module.split(".")[-1] for module in FILES if module.startswith(f"{package}.")}
    assert set(COMMANDS) - names == set()


def test_nothing_imports_a_command_but_that_command():
    def allowed(module, target, name):
        if command_of(target) in (None, command_of(module)):
            return True
        public = name in workflows.__all__ or str(name).startswith(("describe_", "summarise"))
        return command_of(module) in COMPOSITE and public

    assert [each for each in IMPORTS if each[1] in FILES and not allowed(*each)] == []


def test_no_import_goes_in_a_circle():
    graph = TopologicalSorter()
    for module, target, _ in IMPORTS:
        if target in FILES and target != module:
            graph.add(module, target)
    assert len(list(graph.static_order())) > 100


def test_the_command_line_starts_without_the_slow_libraries():
    code = "import sys, synesth_corpus.cli.app; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"torch", "numpy", "sqlalchemy", "httpx", "rich"} & set(loaded.stdout.split())


def test_every_layer_is_installed():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = settings["tool"]["setuptools"]["package-dir"]
    assert folders == {f"synesth_corpus.{layer}": layer for layer in MAY_IMPORT}


def test_only_what_is_chinese_by_nature_knows_chinese():
    sinica_formats = (
        "balanced_text balanced_xml regular_articles treebank tagged_words running_text"
    )
    allowed = (
        "corpus.languages",
        *(f"corpus.readers.{name}" for name in (*sinica_formats.split(), "chinese_cues")),
        # Mandarin's own models, and the probe, which swaps its words.
        *("model.sieve", "model.card", "model.detector"),
        *("model.experiments.probe", "workflows.experiments.probe"),
    )
    inner = tuple(f"corpus.languages.{name}" for name in ("chinese", "english", "spaced"))
    outside = {(m, t) for m, t, _ in IMPORTS if t.startswith(inner) and not m.startswith(allowed)}
    assert outside == {("corpus.extraction.sources", "corpus.languages.chinese.big5")}
