"""Score the rules for what a sensory word describes against the heads in two treebanks.

    python benchmarks/described.py            # the held-out sentences
    python benchmarks/described.py --tuning   # the others, with every mistake

Of the treebanks, the rules were written on the tuning sentences alone: half of the Treebank's clauses, chosen by
hash, and the adjectives of those UD-HK sentences that hold no sensory word.
"""

import argparse
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from statsmodels.stats.proportion import proportion_confint

from synesth_corpus.corpus.descriptions import Construction
from synesth_corpus.corpus.documents import Token
from synesth_corpus.corpus.languages.chinese.describing import describe
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.occurrences import mark, text_hash
from synesth_corpus.corpus.pos import PosFilter, simplify

CORPORA = Path(__file__).parents[2] / "shared" / "data" / "corpora"
SENSORY = default_lexicon().spellings.headwords.keys() - default_lexicon().spellings.doubtful
Gold = tuple[list[str], Construction | None]
"""The described word, or each of several that are coordinated. None if the clause has none."""


@dataclass
class Case:
    tokens: list[Token]
    start: int
    end: int
    gold: Gold
    tuning: bool


@dataclass(eq=False)
class Node:
    role: str
    tag: str
    parent: "Node | None"
    word: str = ""
    children: list["Node"] = field(default_factory=list)

    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]

    def heading(self) -> list["Node"]:
        """The children that carry its meaning: conjuncts, or what stands before 的."""
        for role in ("DUMMY", "head", "Head"):
            if found := [child for child in self.children if child.role.startswith(role)]:
                return found
        return []

    def heads(self) -> list[str]:
        return [self.word] if self.word else [w for child in self.heading() for w in child.heads()]


def parse_tree(text: str) -> Node:
    node = root = Node("", "", None)
    for label, bracket in re.findall(r"([^()|]*)([()|])", re.sub(r"\[[^\]]*\]", "", text)):
        parts = label.split(":")
        if bracket == "(":
            node.children.append(Node(parts[0] if parts[1:] else "", parts[-1], node))
            node = node.children[-1]
        elif len(parts) > 2:
            node.children.append(Node(parts[0], parts[-2], node, parts[-1]))
        if bracket == ")":
            node = node.parent or root
    return root


def treebank_gold(node: Node) -> Gold:
    while (parent := node.parent) and node in parent.heading():
        subjects = [c for c in parent.children if c.role in ("theme", "experiencer", "agent")]
        if parent.tag == "S" and subjects:
            return subjects[0].heads(), Construction.PREDICATIVE
        node = parent
    if parent is None:
        return [], None
    if parent.tag.startswith("N"):
        return parent.heads(), Construction.ATTRIBUTIVE
    if node.role == "complement":
        return parent.heads(), Construction.COMPLEMENT
    if node.role == "range" and parent.heads() == ["是"]:
        subjects = [child for child in parent.children if child.role == "theme"]
        return (subjects[0].heads(), Construction.PREDICATIVE) if subjects else ([], None)
    if node.role in ("manner", "degree", "time", "evaluation", "quantity", "location"):
        return parent.heads(), Construction.ADVERBIAL
    return [], None


def treebank() -> Iterator[Case]:
    lines = zipfile.ZipFile(CORPORA / "sinica_treebank.zip").read("sinica_treebank/parsed")
    for tree in dict.fromkeys(re.findall(r"^#\S+ (.*\))#", lines.decode(), re.MULTILINE)):
        leaves = parse_tree(tree).leaves()
        tokens: list[Token] = [(leaf.word, leaf.tag) for leaf in leaves]
        tuning = int(text_hash("".join(leaf.word for leaf in leaves)), 16) % 2 == 0
        for index in sensory(tokens):
            yield Case(tokens, *span(tokens, index), treebank_gold(leaves[index]), tuning)


def ud_gold(rows: list[list[str]], row: list[str]) -> Gold:
    def with_conjuncts(heads: list[str]) -> list[str]:
        return [heads[1], *(r[1] for r in rows if r[6] == heads[0] and r[7] == "conj")]

    for subject in (r for r in rows if r[6] == row[0] and r[7].startswith("nsubj")):
        return with_conjuncts(subject), Construction.PREDICATIVE
    head, relation = rows[int(row[6]) - 1], row[7]
    if relation == "conj":
        return ud_gold(rows, head)
    if relation in ("amod", "acl", "nmod", "compound"):
        return with_conjuncts(head), Construction.ATTRIBUTIVE
    if relation in ("compound:vv", "compound:ext", "xcomp"):
        return [head[1]], Construction.COMPLEMENT
    return ([head[1]], Construction.ADVERBIAL) if relation == "advmod" else ([], None)


def ud_hk() -> Iterator[Case]:
    for block in (CORPORA / "zh_hk-ud-test.conllu").read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
        tokens: list[Token] = [(row[1], row[3]) for row in rows]
        found = sensory(tokens)
        for index in found or [n for n, row in enumerate(rows) if row[3] == "ADJ"]:
            yield Case(tokens, *span(tokens, index), ud_gold(rows, rows[index]), not found)


def sensory(tokens: list[Token]) -> list[int]:
    keeps = PosFilter().keeps
    return [n for n, (word, tag) in enumerate(tokens) if word in SENSORY and keeps(simplify(tag))]


def span(tokens: list[Token], index: int) -> tuple[int, int]:
    start = sum(len(word) for word, _ in tokens[:index])
    return start, start + len(tokens[index][0])


def score(name: str, cases: list[Case], tagged: bool, show_mistakes: bool) -> None:
    answered, right, both = Counter[str](), Counter[str](), Counter[str]()
    for case in cases:
        text, (words, construction) = "".join(word for word, _ in case.tokens), case.gold
        found = describe(text, case.start, case.end, case.tokens if tagged else ())
        for key in ("all", str(found.construction)) if found.word else ():
            answered[key] += 1
            right[key] += found.word in words
            both[key] += found.word in words and found.construction is construction
        if show_mistakes and found.word and found.word not in words:
            print(f"  {found.word} for {' '.join(words)} in {mark(text, case.start, case.end)}")
    having = sum(bool(case.gold[0]) for case in cases)
    print(f"{name}: {len(cases)} occurrences, {having} with a described word in the tree")
    for key, size in answered.most_common():
        low, high = proportion_confint(right[key], size, method="wilson")
        print(
            f"  {key:12} answers {size:4}, word right {right[key] / size:.1%} "
            f"({low:.1%} to {high:.1%}), construction too {both[key] / size:.1%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    tuning = parser.parse_args().tuning
    for name, read in {"Treebank": treebank, "UD-HK": ud_hk}.items():
        cases = [case for case in read() if case.tuning == tuning]
        score(name, cases, True, tuning)
        score(f"{name}, as plain prose", cases, False, tuning)


if __name__ == "__main__":
    main()
