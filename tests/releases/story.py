"""A small project's life, told so that it leaves every kind of row and model behind.

The annotators are scripted: they replay the sample's model-labelled answers, with slips.
"""

import random
from collections import Counter
from pathlib import Path

from synesth_corpus import workflows
from tests.support import record, run, run_json, sample_answers, write_records

try:
    from tests.support import lab as support
except ImportError:
    # Its place in release 206ab26.
    from tests.studio import lab as support


CORPUS = "sample/corpus.xml"
NAMES = ("scripted-1", "scripted-2", "腳本三")
ANSWERS = ("touch", "taste", "smell", "vision", "hearing", "not-sensory", "another-word")
_SLIP_RATE = 0.2


def write_encoder(folder):
    """A real BERT with random weights, as small as still tells sentences apart."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    common = [character for character, _ in Counter("".join(sample_answers())).most_common(400)]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *common]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    config = BertConfig(vocab_size=len(tokens), num_hidden_layers=2, initializer_range=0.2, **shape)
    BertForMaskedLM(config).save_pretrained(folder)


def annotate(lab):
    _prepare()
    run_json("annotator", "add", *NAMES)
    run_json("qualify", "send", "--size", 2)
    pilot = run_json("push", "--size", 4, "--pilot")["round"]
    _answer(lab, NAMES)

    _write("guidelines.md", "# 準則\n\nWhat does the marked word describe here?\n")
    assert run("guidelines", "load", "guidelines.md").exit_code == 0
    run_json("ask-again", "--round", pilot)
    run_json("push", "--size", 20, "--checks", 2)
    _change_minds(lab, NAMES[0])
    _answer(lab, NAMES)
    _rule(lab)

    _import_labels()
    run_json("train", "--quick", "--encoder", "encoder")
    run_json("push", "--size", 10, "--select", "synesthetic", "--assist")
    _answer(lab, NAMES[:2])
    _answer(lab, NAMES[2:], leave=3)
    run_json("annotator", "replace", NAMES[2], "scripted-4")
    run_json("balance", "--all-words", "--seed", 1)

    # After the version was frozen, so that it differs from what the project holds now.
    run_json("push", "--size", 3)
    _answer(lab, NAMES[:1])
    _write("retired.tsv", "word\tmodality\tretired\n臭\tsmell\tyes\n")
    run_json("lexicon", "load", "retired.tsv", "--merge")


def fine_tune():
    options = "--encoder", "encoder", "--epochs", 8, "--learning-rate", 0.01, "--precision", "fp32"
    run_json("train", *options)
    run_json("train", *options, "--architecture", "er", "--runs", 2)


def _write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def _prepare():
    assert run("sample", "sample").exit_code == 0
    run_json("extract", CORPUS)


def _answer(lab, names, leave=0):
    key = sample_answers()
    for name in names:
        for task in lab.waiting(name)[leave:]:
            rng = random.Random(f"{name} {support.marked(task)}")
            answer = rng.choice(ANSWERS) if rng.random() < _SLIP_RATE else key[support.marked(task)]
            lab.answer(name, task, answer, lead_time=rng.randint(20, 90) / 10)
    run_json("pull")


def _change_minds(lab, name):
    commented, edited, withdrawn, skipped = lab.waiting(name)[-4:]
    lab.answer(name, commented, "hearing", comment="不確定，\n請看上一句")
    first, second = (lab.answer(name, task, "smell") for task in (edited, withdrawn))
    lab.answer(name, skipped, "touch", was_cancelled=True)
    run_json("pull")
    lab.edit(name, first, sample_answers()[support.marked(edited)])
    lab.delete(name, second)
    run_json("pull", "--full")


def _rule(lab):
    judge = run_json("adjudicate", "--majority", "adjudicated")["account"]["name"]
    for task in lab.waiting(judge)[2:]:
        lab.answer(judge, task, sample_answers()[support.marked(task)])
    run_json("pull")


def _import_labels():
    found = workflows.concordance(workflows.Project("."))
    chosen = [each.occurrence.marked for each in found if not each.ballots][::10]
    key = sample_answers()
    records = [record(sentence, answer=key[sentence]) for sentence in chosen]
    votes = {"model-a": "hearing", "model-b": "hearing", "model-c": "hearing"}
    records.append(record("𠮷田說話的聲音很【冷】。", id="outside-1", votes=votes))
    records.append(record("這首歌很【甜】。", votes=votes | {"model-c": "taste"}))
    run_json("import", write_records(Path("labels.jsonl"), records))
