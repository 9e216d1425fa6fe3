"""A small synthetic dataset: the word gives the original modality, and its noun the target."""

import random
from itertools import product

from tests.support import record, write_records

WORDS = ("冰冷", "甜", "亮")
NOUNS = {"手": "touch", "茶": "taste", "歌": "hearing"}
OPENINGS = {"train": ("", "他的", "那是", "有一個"), "dev": ("她的",), "test": ("他有",)}


def phrases():
    """Each says its split. The splits differ in how their sentences open and close."""
    rng = random.Random(0)
    return [
        record(f"{opening}【{word}】的{noun}{rng.choice(['', '了', '呢'])}。", answer=answer, split=split)
        for split, openings in OPENINGS.items()
        for opening, word, (noun, answer) in product(openings, WORDS, NOUNS.items())
    ]


def write_phrases(path):
    return write_records(path, phrases())
