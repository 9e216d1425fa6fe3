"""The commands that a release and today's code are both given, in the current folder."""

import json
import re
from pathlib import Path
from unittest.mock import patch

from tests.support import record, run, write_records

READING = (
    "concordance",
    "concordance --dataset v1",
    "kappa --details",
    "kappa --include-assisted",
    "qualify scores",
    "lexicon show",
    "guidelines show",
    "export again",
    "model list",
)
EXPORTS = {"export": (), "standoff": ("--all", "--standoff")}

_SENTENCES = {
    "她的聲音很【甜】。": "hearing",
    "這碗湯很【甜】。": "taste",
    "他用【冰冷】的聲音回答。": "hearing",
    "冬天的水十分【冰冷】。": "touch",
    "天還沒【亮】，她就起來了。": "vision",
    "桂花很【香】，風一吹就聞到了。": "smell",
    "這些年的日子很【苦】。": "not-sensory",
    "牆上的顏色很【暖】。": "vision",
}


def output(line, *more):
    """What a command prints with --json: a list if it prints a line for each record."""
    result = run(*line.split(), *more, "--json")
    assert result.exit_code == 0, result.stderr
    values = list(map(json.loads, result.stdout.splitlines()))
    return values if line.startswith(("concordance", "predict")) else values[0]


def predictions():
    """Of each stored model, by its kind."""
    found, sentences = {}, _write_sentences()
    # In full precision, which unlike bf16 and int8 gives the same on every processor.
    with patch("torch.cpu.get_capabilities", dict):
        for model in output("model list"):
            output("model use", model["name"])
            found[model["kind"]] = output("predict", sentences)
    return found


def keys_without_a_server():
    Path("text.txt").write_text("她的聲音很甜。\n湯很鹹。\n", encoding="utf-8")
    Path("words.tsv").write_text("word\tmodality\n甜\tsmell\n冰涼涼\ttouch\n", encoding="utf-8")
    return _keys(
        "status",
        "frequency",
        "annotator list",
        "studio down",
        "extract text.txt",
        f"import {_write_sentences()}",
        "lexicon check words.tsv",
        "balance --all-words",
        "lexicon load words.tsv --merge",
        "backup list",
        "backup restore",
    )


def keys_of_learning():
    models = {model["kind"]: model["name"] for model in output("model list")}
    Path("triples.csv").write_text(
        "original,manipulated,control,group\n"
        + "".join(f"{thing}很甜。,{thing}很大。,{thing}很好。,taste\n" for thing in "話歌人"),
        encoding="utf-8",
    )
    decided = [each for each in output("concordance") if each["answer"]]
    labels = write_records(Path("decided.jsonl"), decided)
    return _keys(
        f"model use {models['quick']}",
        f"model import models/{models['quick']}",
        f"detect 她的聲音很甜。 --threshold 0 --model {models['detector']}",
        f"evaluate --model {models['detector']}",
        "train --quick --encoder encoder",
        "doubts --confidence 0.5 --encoder encoder",
        f"simulate {labels} --seeds 1 --select random --encoder encoder",
        "probe triples.csv --encoder encoder",
    )


def keys_with_a_server(lab):
    Path("text.txt").write_text(re.sub("[【】]", "", "\n".join(_SENTENCES)), encoding="utf-8")
    output("extract text.txt")
    keys = _keys(
        f"studio connect {lab.credentials.url} --token={lab.credentials.token}",
        "studio status",
        "annotator add one-1 two-2",
        "push --size 1",
    )
    lab.answer_all("one-1", "taste")
    lab.answer_all("two-2", "hearing")
    return keys | _keys(
        "pull",
        "adjudicate",
        "ask-again --round 1",
        "qualify send --size 1",
        "loop --size 1 --low 9 --select random --retrain never --no-assist",
        "annotator replace two-2 one-1",
        "annotator retire one-1",
        "studio restore",
    )


def _write_sentences():
    records = [record(sentence, answer=answer) for sentence, answer in _SENTENCES.items()]
    return write_records(Path("sentences.jsonl"), records)


def _keys(*lines):
    found, groups = set(), ("annotator", "backup", "lexicon", "model", "qualify", "studio")
    for line in lines:
        name = " ".join(line.split()[: 1 + line.startswith(groups)])
        found |= {name, *(f"{name}: {path}" for path in _paths(output(line)))}
    return found


def _paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            # Any other key is data, such as a word or someone's name.
            own = f"{path}.{key if re.fullmatch('[a-z][a-z0-9_]*', key) else '*'}"
            yield own
            yield from _paths(each, own)
