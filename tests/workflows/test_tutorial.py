"""The tutorial's commands, in its order."""

import json
import re
import shlex

import pytest

from synesth_corpus.corpus.languages import CHINESE, ENGLISH
from tests.support import OF_MANDARIN, ROOT, run, sample_answers


@pytest.mark.parametrize("language", [CHINESE, ENGLISH], ids=lambda language: language.code)
def test_the_tutorial_ends_in_a_dataset(quick_lab, tiny_encoder, monkeypatch, language):
    lab = quick_lab
    monkeypatch.chdir(lab.project.folder)
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    tutorial = re.sub(rf"### In (?!{language.name})[^#]*", "", tutorial)
    answers, printed = sample_answers(language), ""
    for line in re.findall(r"^synesth-corpus (.*)", tutorial, re.MULTILINE):
        # The stand-in is up already. The demo's test starts the real server.
        words = shlex.split(line.replace("studio up", "studio status"))
        result = run(*words, *["--encoder", tiny_encoder] * (words[0] in ("train", "loop")))
        assert result.exit_code == 0, (line, result.stderr)
        printed += result.output
        if words[0] == "push":
            for name in ("first", "second", "third"):
                lab.answer_all(name, answers.get)
    assert lab.query("SELECT count(*) FROM occurrences") == [(len(answers),)]
    assert f"has {len(answers)} occurrences" in tutorial
    assert lab.query("SELECT max(number) FROM rounds") == [(3,)]
    lines = (lab.project.folder / "dataset" / "train.jsonl").read_text(encoding="utf-8")
    assert {json.loads(line)["usage"] for line in lines.splitlines()} == {"original", "synesthetic"}
    for name in ("report.html", "dataset/README.md"):
        page = (lab.project.folder / name).read_text(encoding="utf-8")
        assert f"Linguistic synesthesia in {language.name}" in page
        printed += re.sub(r'<style>.*?</style>|"data:[^"]*"', "", page, flags=re.DOTALL)
    assert bool(OF_MANDARIN.findall(printed)) == (language == CHINESE)
