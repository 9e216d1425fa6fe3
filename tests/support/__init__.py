"""What many tests need: outside material, small corpora, and the command line."""

import json
import os
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from synesth_corpus.cli.app import app
from synesth_corpus.corpus.bundled_sample import sample_in
from synesth_corpus.corpus.languages import CHINESE

ROOT = Path(__file__).parents[2]
OF_MANDARIN = re.compile(
    r"[\u4e00-\u9fff、。]|Mandarin|Chinese|Sinica|jieba|Zhao|\b[Cc]hen\b|\bzh\b"
)


def require(present, reason):
    """Skip on a contributor's computer, but never in CI, where a skip would hide a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared(name):
    """A file of other people's data, which is read in place and never copied into the project."""
    path = ROOT.parent / "shared" / "data" / name
    require(path.exists(), f"needs ../shared/data/{name}")
    return path


def run(*arguments):
    """Run the command line. Anything that would print a traceback fails the test."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def run_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def record(marked, **fields):
    """An occurrence record from a sentence marked 【so】."""
    start, end = marked.index("【"), marked.index("】") - 1
    return {
        "text": marked.replace("【", "").replace("】", ""),
        "start": start,
        "end": end,
        **fields,
    }


def write_records(path, records):
    lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in records)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def sample_answers(language=CHINESE):
    """The bundled sample's model-labelled answers, by sentence marked 【so】."""
    return {item.marked: item.answer for item in sample_in(language).known_items()}


def sample_records():
    return [record(marked, answer=answer) for marked, answer in sample_answers().items()]
