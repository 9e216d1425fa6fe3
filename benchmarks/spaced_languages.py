"""How many of the lexicon's adjectives `extract` finds in English and Italian, and what they describe.

    python benchmarks/spaced_languages.py --english en_ewt-ud-test.conllu --italian it_isdt-ud-test.conllu
    python benchmarks/spaced_languages.py --english en_ewt-ud-dev.conllu --tuning   # with every mistake

The treebanks are Universal Dependencies' English-EWT and Italian-ISDT, read as plain prose. The rules
were written on their development sets and on the three SemCor texts of `TUNING` alone.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from statsmodels.stats.proportion import proportion_confint

from synesth_corpus.corpus.descriptions import Construction
from synesth_corpus.corpus.documents import Prose, Token
from synesth_corpus.corpus.extraction.matching import Matcher
from synesth_corpus.corpus.languages import ENGLISH, language_named
from synesth_corpus.corpus.lexicon import Lexicon, default_lexicon, read_lexicon
from synesth_corpus.corpus.occurrences import characters, mark

DATA = Path(__file__).parents[2] / "shared" / "data"
TUNING = {"br-a14.txt", "br-e24.txt", "br-p07.txt"}


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    head: int
    """Its index, or -1."""
    relation: str
    start: int | None
    """None inside a contraction that does not spell it."""


class Tree(NamedTuple):
    text: str
    words: list[Word]


def trees(path: Path) -> Iterator[Tree]:
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        if not (given := re.search("^# text = (.*)", block, re.M)):
            continue
        text, words, end, hidden = given[1], [], 0, 0
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"[\d-]+\t", line)]
        for n, (number, form, lemma, tag, _, _, head, relation, *_) in enumerate(rows):
            if "-" in number:
                first, last = map(int, number.split("-"))
                if "".join(row[1] for row in rows[n + 1 : n + 2 + last - first]) != form:
                    end, hidden = text.index(form, end) + len(form), last
                continue
            start = None if int(number) <= hidden else text.index(form, end)
            end = end if start is None else start + len(form)
            words.append(Word(form, lemma, tag, int(head) - 1, relation, start))
        yield Tree(text, words)


def found_in(text: str, matcher: Matcher) -> set[int]:
    """Where `extract` finds an occurrence, with white space not counted."""
    prose = Prose(list(enumerate(text.split("\n"), 1)))
    return {match[6] for match in matcher.search(prose).matches}


def shown(right: int, size: int) -> str:
    low, high = proportion_confint(right, size, method="wilson")
    return f"{right / size:.3f} ({low:.3f} to {high:.3f}; {right} of {size})"


def score_finding(
    name: str, cases: list[tuple[str, set[int], set[int]]], lexicon: Lexicon, tuning: bool
) -> None:
    """Each case is a text, where its adjectives start, and where a hit is neither right nor wrong."""
    matcher, counts = Matcher.of(lexicon, lexicon.language.pos_filter), Counter[str]()
    for text, *starts in cases:
        gold, ignored = ({len(characters(text[:n])) for n in each} for each in starts)
        found = found_in(text, matcher) - ignored
        counts.update(right=len(found & gold), found=len(found), gold=len(gold))
        offsets = [n for n, character in enumerate(text) if not character.isspace()]
        for position in sorted(found ^ gold) if tuning else ():
            start = offsets[position]
            around = f"{text[max(start - 40, 0) : start]}【{text[start : start + 40]}"
            print("  missed" if position in gold else "  wrong ", " ".join(around.split()))
    print(f"{name}: recall {shown(counts['right'], counts['gold'])}")
    print(f"{name}: precision {shown(counts['right'], counts['found'])}")


def semcor_texts(tuning: bool) -> Iterator[tuple[str, set[int], set[int]]]:
    gold, ignored = (
        [json.loads(line) for line in (DATA / "english" / name).read_bytes().splitlines()]
        for name in ("texts_gold.jsonl", "texts_ignore.jsonl")
    )
    for path in sorted((DATA / "english" / "texts").iterdir()):
        if (path.name in TUNING) == tuning:
            adjectives = {g["start"] for g in gold if g["file"] == path.name and g["pos"] == "JJ"}
            others = {each["start"] for each in ignored if each["file"] == path.name}
            yield path.read_text(encoding="utf-8"), adjectives, others


def is_sensory(word: Word, lexicon: Lexicon) -> bool:
    return any(lexicon.listing(form.lower()) for form in (word.lemma, word.form))


def treebank_texts(path: Path, lexicon: Lexicon) -> Iterator[tuple[str, set[int], set[int]]]:
    """As in SemCor, the adjective of a name is neither right nor wrong."""
    for text, words in trees(path):
        sensory = [
            w for w in words if w.tag == "ADJ" and is_sensory(w, lexicon) and w.start is not None
        ]
        names = {w.start or 0 for w in sensory if w.form.istitle() and words[w.head].tag == "PROPN"}
        yield text, {w.start or 0 for w in sensory} - names, names


def described_in(words: list[Word], index: int) -> tuple[list[int], Construction | None]:
    """The described word's index, with those that are coordinated with it."""

    def below(head: int, relation: str) -> list[int]:
        return [
            n for n, w in enumerate(words) if w.head == head and w.relation.startswith(relation)
        ]

    def subject(head: int) -> list[int]:
        if (own := below(head, "nsubj")) and words[head].relation != "acl:relcl":
            return own
        if words[head].relation in ("conj", "xcomp"):
            return subject(words[head].head)
        is_relative = not own or words[own[0]].lemma in ("that", "which", "who")
        return [words[head].head] if words[head].relation == "acl:relcl" and is_relative else own

    word = words[index]
    if below(index, "nsubj"):
        heads, construction = subject(index), Construction.PREDICATIVE
    elif word.relation == "conj" and words[word.head].tag in ("ADJ", "ADV"):
        return described_in(words, word.head)
    elif word.relation in ("amod", "compound", "acl"):
        heads, construction = [word.head], Construction.ATTRIBUTIVE
    elif word.relation == "advmod":
        heads, construction = [word.head], Construction.ADVERBIAL
    elif word.relation == "xcomp" and below(word.head, "obj"):
        heads, construction = below(word.head, "obj"), Construction.COMPLEMENT
    else:
        heads, construction = subject(index), Construction.PREDICATIVE
    return [
        *heads,
        *(n for head in heads for n in below(head, "conj")),
    ], construction if heads else None


def tokens_of(tree: Tree) -> list[Token]:
    tokens: list[Token] = []
    end = 0
    for word in tree.words:
        if word.start is not None:
            tokens += [(tree.text[end : word.start], None)] * (word.start > end)
            tokens.append((word.form, word.tag))
            end = word.start + len(word.form)
    return tokens


def score_describing(path: Path, tagged: bool, tuning: bool) -> None:
    answered, right, both, having, size = Counter[str](), Counter[str](), Counter[str](), 0, 0
    for tree in trees(path):
        for index, word in enumerate(tree.words):
            if word.tag not in ("ADJ", "ADV") or not is_sensory(word, default_lexicon(ENGLISH)):
                continue
            heads, construction = described_in(tree.words, index)
            gold = {form.lower() for n in heads for form in tree.words[n][:2]}
            span = word.start or 0, (word.start or 0) + len(word.form)
            found = ENGLISH.describe(tree.text, *span, tokens_of(tree) if tagged else ())
            size, having = size + 1, having + bool(heads)
            is_right = (found.word or "").lower() in gold
            for key in ("all", str(found.construction)) if found.word else ():
                answered[key] += 1
                right[key] += is_right
                both[key] += is_right and found.construction is construction
            if tuning and not tagged and not is_right and (gold or found.word):
                left, marked, rest = re.split("[【】]", mark(tree.text, *span))
                print(f"  {found.word} for {' '.join(gold)} in {left[-50:]}【{marked}】{rest[:40]}")
    print(
        f"EWT, {'tagged' if tagged else 'as prose'}: {size} occurrences, {having} with a described word"
    )
    for key, number in answered.most_common():
        print(
            f"  {key:12} word right {shown(right[key], number)}, construction too {both[key] / number:.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", type=Path)
    parser.add_argument("--italian", type=Path)
    parser.add_argument("--tuning", action="store_true")
    options, english = parser.parse_args(), default_lexicon(ENGLISH)
    score_finding("SemCor", list(semcor_texts(options.tuning)), english, options.tuning)
    if options.english:
        score_finding(
            "EWT", list(treebank_texts(options.english, english)), english, options.tuning
        )
        for tagged in (True, False):
            score_describing(options.english, tagged, options.tuning)
    if options.italian:
        norms = DATA / "norms" / "italian_morucci_2019.tsv"
        italian = read_lexicon(norms, language=language_named("it"))
        score_finding(
            "ISDT", list(treebank_texts(options.italian, italian)), italian, options.tuning
        )


if __name__ == "__main__":
    main()
