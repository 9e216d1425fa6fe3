"""Damage small corpora at random: each must give a sound result or a clear error, and quickly.

python benchmarks/fuzz_readers.py [--seconds 180] [--seed 0] [--keep FOLDER]
"""

import argparse
import gzip
import io
import json
import random
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from synesth_corpus.corpus.errors import SynesthError
from synesth_corpus.corpus.extraction.matching import Matcher, SearchedDocument
from synesth_corpus.corpus.extraction.scanning import scan
from synesth_corpus.corpus.extraction.survey import survey
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.pos import PosFilter
from synesth_corpus.corpus.readers import READERS

SLOW_SECONDS = 2
CLAUSE = "她(Nh)　想(VE)[+vrv]　聲音(Na)　很(Dfa)　甜(VH)　。(PERIODCATEGORY)"
ARTICLE = (
    '<article no="1"><genre>散文</genre><author><name /></author>\n<text>\n'
    f"<sentence>{CLAUSE}</sentence>\n<sentence>」(PARENTHESISCATEGORY)　冷(VH)</sentence>\n"
    "</text></article>\n"
)
TREE = "S(theme:NP(Head:Nac:歌聲)|degree:Dfa:很|Head:VH11[+ASP]:甜)#，(COMMACATEGORY)\n"
SEEDS = {
    "xml": f'<?xml version="1.0" encoding="Big5"?>\n<corpus>\n{ARTICLE * 2}</corpus>\n',
    "balanced-text": f"%% 文類=報導\n1.　。(PERIODCATEGORY)　{CLAUSE}\n*****\n2.　{CLAUSE}\n" * 2,
    "treebank": "".join(f"#{n}:{n}.[{n}] {TREE}" for n in (1, 2, 4, 1)),
    "conllu": "# newdoc id = a\n1\t風\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\t冷\t_\tADJ\t_\t_\t_\t_\t_\t_\n\n"
    * 3,
    "tagged": f"{CLAUSE}\nNew York(FW) ((PARENTHESISCATEGORY) 冷(VH)\n" * 2,
    "segmented": "她 的 聲音 很 甜 。\n窗 外 的 風 很 冷 ，\n" * 3,
    "prose": "她的聲音很甜。窗外的風很冷，\n「这块布很干！」\n" * 3,
}
PIECES = [
    *"()[]<>&#|:=/\"'\\%*. \t\n\r\0\x0b\x1a\x1c\x85\xa0\u2028\u3000\ufeff\ue000。」∥．１²甜干𠮷",
    *("<article>", "</article>", "<sentence>", "</sentence>", "<text>", "<!--", "-->", "<![CDATA["),
    *(
        "]]>",
        "&#0;",
        "&#10;",
        "&#xD800;",
        "&#9999999;",
        "&amp;",
        "<!ENTITY",
        "<a>",
        "<a ",
        "<corpus",
    ),
    *(
        "<article ",
        "<sentence ",
        "<text ",
        "</sentence",
        "(VH)",
        "[+a]",
        "甜(VH)　",
        "1\t",
        "1.　",
        "%%",
    ),
]
ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp950", "gb18030"]


def damaged(text: str, rng: random.Random) -> str:
    for _ in range(rng.choice([1, 1, 2, 3, 10])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 5, 50])
        # Long runs find patterns that take quadratic time.
        times = rng.choices([0, 1, 3, 20_000], [30, 150, 20, 1])[0]
        piece = rng.choice(PIECES) if rng.random() < 0.7 else text[start:end]
        text = text[:start] + piece * times + text[end:]
    return text


def saved(text: str, encoding: str, rng: random.Random) -> bytes:
    data = text.encode(encoding, "replace")
    if (packing := rng.random()) < 0.05:
        data = gzip.compress(data, mtime=0)
    elif packing < 0.1:
        method = rng.choice([zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo("語料.txt"), data, method)
        data = buffer.getvalue()
    if data and rng.random() < (0.6 if packing < 0.1 else 0.1):
        at = rng.randrange(len(data))
        data = data[:at] + rng.choice([b"", rng.randbytes(1) + data[at + 1 :]])
    return data


def check(document: SearchedDocument, matcher: Matcher) -> None:
    json.dumps(document.metadata, ensure_ascii=False).encode()
    for _, word, _, _, start, end, _, encoded, _, _, tokens in document.matches:
        text = encoded.decode()
        assert matcher.spellings.headwords[text[start:end]] == word
        assert "".join(token[0] for token in json.loads(tokens)) == text
        assert "\0" not in text
    assert len({match[0] for match in document.matches}) == len(document.matches)


def outcome(path: Path, format: str | None, encoding: str | None, matcher: Matcher) -> str:
    with ExitStack() as stack:
        try:
            found = survey([path], stack, format, encoding)
        except SynesthError:
            return "refused"
        batches = list(scan(found.files, matcher))
    if found.failed or any(batch.error for batch in batches):
        return "refused"
    for batch in batches:
        for document in batch.documents:
            check(document, matcher)
    return "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path(), help="where to save failing inputs")
    options = parser.parse_args()
    assert SEEDS.keys() == READERS.keys()
    matcher = Matcher.of(default_lexicon(), PosFilter.parse("all"))
    outcomes: Counter[str] = Counter()
    slowest = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "corpus")
        while time.process_time() < options.seconds:
            case = f"{options.seed}-{outcomes.total()}"
            rng = random.Random(case)
            format, encoding = rng.choice(list(SEEDS)), rng.choice(ENCODINGS)
            path.write_bytes(data := saved(damaged(SEEDS[format], rng), encoding, rng))
            overrides = (
                rng.choice([None, None, format, rng.choice(list(READERS))]),
                rng.choice([None, encoding, encoding, rng.choice(ENCODINGS)]),
            )
            start = time.process_time()
            try:
                result = outcome(path, *overrides, matcher)
            except Exception:
                traceback.print_exc(limit=-2)
                result = "crashed"
            slowest = max(slowest, seconds := time.process_time() - start)
            result = "slow" if seconds > SLOW_SECONDS else result
            outcomes[result] += 1
            if result in ("crashed", "slow"):
                (options.keep / f"fuzz-{case}").write_bytes(data)
                print(
                    f"fuzz-{case}: {result} in {seconds:.1f} s; {format} {encoding} as {overrides}"
                )
    print(f"{outcomes.total():,} inputs: {dict(outcomes)}. The slowest took {slowest:.2f} s.")
    sys.exit(bool(outcomes["crashed"] or outcomes["slow"]))


if __name__ == "__main__":
    main()
