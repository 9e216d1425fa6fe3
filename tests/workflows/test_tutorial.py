"""The tutorial's commands, in its order."""

import json
import re
import shlex

from tests.support import ROOT, run, sample_answers


def test_the_tutorial_ends_in_a_dataset(quick_lab, tiny_encoder, monkeypatch):
    lab = quick_lab
    monkeypatch.chdir(lab.project.folder)
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    for line in re.findall(r"^synesth-corpus (.*)", tutorial, re.MULTILINE):
        # The stand-in is up already. The demo's test starts the real server.
        words = shlex.split(line.replace("studio up", "studio status"))
        result = run(*words, *["--encoder", tiny_encoder] * (words[0] in ("train", "loop")))
        assert result.exit_code == 0, (line, result.stderr)
        if words[0] == "push":
            for name in ("first", "second", "third"):
                lab.answer_all(name, sample_answers().get)
    assert lab.query("SELECT count(*) FROM occurrences") == [(518,)]
    assert lab.query("SELECT max(number) FROM rounds") == [(3,)]
    lines = (lab.project.folder / "dataset" / "train.jsonl").read_text(encoding="utf-8")
    assert {json.loads(line)["usage"] for line in lines.splitlines()} == {"original", "synesthetic"}
    assert (lab.project.folder / "report.html").exists()
