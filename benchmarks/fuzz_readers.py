"""Damage small corpora and tables at random: each must give a sound result or a clear error, and quickly.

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
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from synesth_corpus.annotate.agreement.ratings.reading import read_ratings
from synesth_corpus.corpus import readers
from synesth_corpus.corpus.extraction.matching import MATCH_FIELDS, Matcher, SearchedDocument
from synesth_corpus.corpus.extraction.misreading import Excerpt
from synesth_corpus.corpus.extraction.refusing import checked
from synesth_corpus.corpus.extraction.scanning import scan
from synesth_corpus.corpus.extraction.survey import survey
from synesth_corpus.corpus.labelled.known_items import read_known_items
from synesth_corpus.corpus.labelled.labelled_tables import read_labelled_table
from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.languages import CHINESE
from synesth_corpus.corpus.languages.chinese.scripts import plain
from synesth_corpus.corpus.lexicon import default_lexicon, read_lexicon
from synesth_corpus.corpus.packed_tokens import unpack
from synesth_corpus.corpus.pos import PosFilter
from synesth_corpus.corpus.readers.base import Block
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model.experiments.probe.triples import read_triples

SLOW_SECONDS = 2
# Damage may repeat a row 20,000 times, and so many rows take their time.
SECONDS_A_LINE = 0.0002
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
    "slash-tagged": "19980101-01-001-001/m  [中央/n  電台/n]nt  聲音/n  很/d  甜/a  。/w\n" * 3,
    "slash-segmented": "她/ 的/ 聲音/ 很/ 甜/ 。\n" * 3,
    "vertical": '<doc genre="散文">\n<s>\n聲音\tn\n很\td\n甜\ta\n。\tw\n</s>\n</doc>\n' * 2,
    "word-xml": "<TEI><teiHeader><title>題</title></teiHeader><text type='散文'>\n"
    + '<s><w pos="n">聲音</w> <w pos="a">甜</w><pc>。</pc></s>\n' * 3
    + "</text></TEI>",
    "ckip-xml": '<?xml version="1.0" ?><wordsegmentation><processstatus code="0"/><result>'
    f"<sentence>{CLAUSE}</sentence></result></wordsegmentation>\n" * 2,
    "table": 'id,genre,text\n1,食記,茶很甜。\n2,食記,"風很冷，\n湯很""熱""。<br>"\n3,,聲音很甜\n',
    "column": '"她的聲音很甜,風很冷。"\n湯很熱。\n' * 2,
    "concordance": "1. 她的聲音很<<<甜>>>。\ndoc#2 | 窗外的風很<coll>冷</coll>。\n" * 2,
    "json": '{"id": 1, "by": {"name": "美"}, "text": "茶很\\u751c。", "re": [{"text": ["風很冷"]}]}\n' * 3,
    "subtitles": "1\n00:00:01,000 --> 00:00:02,000\n<i>她的聲音</i>\n很甜\n\n" * 3,
    "tei": "<TEI><text><p>聲音很<choice><sic>田</sic><corr>甜</corr></choice>。\n<lb/>風很冷。</p></text></TEI>",
    "html": "<html><title>題</title><body>\n" + "<p>聲音很<ruby>甜<rt>tián</ruby>。<br>風很冷&nbsp;</p>\n" * 3,
    "markdown": "# 題\n\n她的聲音很**甜**。\n\n- [風很冷](a.html)，湯很熱。\n",
    "wiki": '<doc id="1" title="茶">\n茶\n\n茶很-{zh-cn:甜;zh-tw:甜}-[酸]。\n</doc>\n' * 2,
    "xlsx": "",
    "docx": "",
    "epub": "",
    "pdf": "",
}  # fmt: skip
EPUB = {
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": '<package><item id="a" href="a.html" media-type="application/xhtml+xml"/>'
    '<itemref idref="a"/></package>',
    "a.html": SEEDS["html"],
}
PDF = (
    "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
    "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
    "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F "
    "<</Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Subtype"
    "/CIDFontType0/BaseFont/STSong-Light>>]>> >> >> >> endobj\n"
    "4 0 obj <<>> stream\nBT /F 12 Tf 50 700 Td <83365f88751c3002> Tj ET\nendstream endobj\n"
    "trailer <</Root 1 0 R>>\n"
)
READERS = readers.readers_for(CHINESE)
ENDINGS = ["", "", ".txt", *readers.ENDINGS]
OTHER_SEEDS = {
    "table": ["Left\tKWIC\tRight\n她 的 聲音 很\t甜\t， 好 聽 。\n風 很\t冷\t。\n", "1\t她的聲音很甜。\n" * 3],
    "concordance": ["1:...她的聲音很[甜]，真的...\t【文件名:a.txt\t作者:】\n" * 2, "  12: 聲音 很 <甜> 。\n" * 2],
    "json": ['[{"content": "她的聲音很甜。"},\n {"content": "風很冷\\n湯很熱"}]'],
    "subtitles": [
        "WEBVTT\n\n" + "a\n00:01.000 --> 00:02.000\n<v 美>聲音<00:01.500>很甜\n\n" * 2,
        "[Script Info]\n[Events]\n" + "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{\\i1}聲音\\N很甜\n" * 2,
        "[00:01.00]她的聲音很甜\n" * 3,
    ],
}  # fmt: skip
TABLES = [
    (read_ratings, "item,word,A,B\n1,甜,taste,hearing\n2,冷,touch,None\n3,冷,touch,touch\n"),
    (read_ratings, "id,annotator_id,sense\n1,A,x\n1,B,y\n2,A,y\n2,B,y\n"),
    (read_ratings, "item,yes,no,total\n1,3,0,3\n2,1,1,2\n3,0,3,3\n"),
    (read_ratings, "rater,u1,u2,u3\nA,1,2,2\nB,1,2,1\n"),
    (read_ratings, ",yes,no\nyes,20,5\nno,10,15\n"),
    (read_labelled_table, "sentence,word,start,answer\n聲音很甜。,甜,3,hearing\n風很【冷】。,,,touch\n"),
    (read_known_items, "sentence,answer\n聲音很【甜】。,hearing\n風很【冷】。,touch\n"),
    (read_records, '{"text": "聲音很甜。", "start": 3, "end": 4, "votes": {"A": "hearing"}}\n'),
    (read_lexicon, "word,modality\n甜,taste\n冷,touch\n"),
    (lambda path, _: read_triples(path), "original,manipulated,control\n很甜,很苦,很好\n"),
]  # fmt: skip
PIECES = [
    *"()[]{}<>&#|:;,=/_\"'\\%*.-09 \t\n\r\0\x0b\x1a\x1c\x85\xa0\u2028\u3000\ufeff\ue000。，」【】∥．１²甜干𠮷",
    "<article>", "</article>", "<sentence>", "</sentence>", "<text>", "<!--", "-->", "<![CDATA[",
    "]]>", "&#0;", "&#10;", "&#xD800;", "&#9999999;", "&amp;", "<!ENTITY", "<a>", "<a ", "<corpus",
    "<article ", "<sentence ", "<text ", "</sentence", "(VH)", "[+a]", "甜(VH)　", "1\t", "1.　", "%%",
    "<w>", "</w>", "<w/>", "<s>", "</doc>", "<br ", "<<<", "/n", "]nt", "\\ud83d", "\\u0000", '""',
    '{"a":', "null", "1e999", "00:00:01,000 --> ", "{\\",
    "<rt>", "<pre>", "<choice>", "-{", "}-", "**", "【文件名", "の",
    "None", "yes", "item", "text",
]  # fmt: skip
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


@cache
def office_members(format: str) -> dict[str, bytes]:
    from docx import Document
    from openpyxl import Workbook

    if format == "epub":
        return {name: text.encode() for name, text in EPUB.items()}
    file = Workbook() if format == "xlsx" else Document()
    for row in (["sentence", "answer"], ["聲音很【甜】。", "hearing"], ["風很【冷】。", "touch"]):
        file.active.append(row) if format == "xlsx" else file.add_paragraph(row[0])
    file.save(buffer := io.BytesIO())
    with zipfile.ZipFile(buffer) as archive:
        # The template's styles take longer to parse than all the rest.
        return {n: b"<a/>" if "word/styles" in n else archive.read(n) for n in archive.namelist()}


def damaged_office_file(format: str, rng: random.Random) -> bytes:
    if format == "pdf":
        return damaged(PDF, rng).encode()
    members = office_members(format)
    texts = [name for name in members if name.endswith(("sheet1.xml", "document.xml", "a.html"))]
    chosen = rng.choice(rng.choice([texts, list(members)]))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            if name == chosen:
                data = damaged(data.decode(errors="ignore"), rng).encode()
            archive.writestr(name, data)
    data, at = buffer.getvalue(), rng.randrange(buffer.tell())
    return data[:at] + rng.randbytes(1) + data[at + 1 :] if rng.random() < 0.2 else data


def table_outcome(read: Callable[..., object], path: Path) -> str:
    try:
        read(path, default_lexicon())
    except SynesthError:
        return "refused"
    return "read"


def check(document: SearchedDocument, matcher: Matcher) -> None:
    json.dumps(document.metadata, ensure_ascii=False).encode()
    for match in document.matches:
        stored = dict(zip(MATCH_FIELDS, match, strict=True))
        text = stored["text"].decode()
        written = text[stored["start"] : stored["end"]]
        headwords = matcher.spellings.headwords
        assert (headwords.get(written) or headwords[plain(written)]) == stored["word"]
        assert "".join(token[0] for token in unpack(stored["tokens"].decode(), text)) == text
        assert "\0" not in text
    assert len({match[0] for match in document.matches}) == len(document.matches)


def outcome(path: Path, format: str | None, encoding: str | None, matcher: Matcher) -> str:
    with ExitStack() as stack:
        try:
            found = survey([path], stack, format, encoding)
        except SynesthError:
            return "refused"
        batches = [
            batch
            for file in found.files
            for batch in checked(scan([file], matcher), file, matcher, Excerpt(""), force=False)
        ]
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
    matcher = Matcher.of(default_lexicon(), PosFilter().adjusted("all"))
    # Loading the segmenter's dictionary and the libraries is no input's fault.
    matcher.search(READERS["prose"].parse(Block(1, SEEDS["prose"])))
    office_members("xlsx")
    outcomes: Counter[str] = Counter()
    slowest = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        while time.process_time() < options.seconds:
            case = f"{options.seed}-{outcomes.total()}"
            rng = random.Random(case)
            format, encoding = rng.choice(list(SEEDS)), rng.choice(ENCODINGS)
            read, seed = None, rng.choice([SEEDS[format], *OTHER_SEEDS.get(format, ())])
            if rng.random() < 0.25:
                (read, seed), format = rng.choice(TABLES), rng.choice(["table"] * 9 + ["xlsx"])
            text = "" if READERS[format].binary else damaged(seed, rng)
            packed = damaged_office_file(format, rng) if READERS[format].binary else None
            own = [key for key, formats in readers.ENDINGS.items() if format in formats]
            ending = rng.choice([*own[:1], "", rng.choice(ENDINGS)])
            path = Path(scratch, f"corpus{ending}")
            path.write_bytes(data := packed or saved(text, encoding, rng))
            overrides = (
                rng.choice([None, None, format, rng.choice(list(READERS))]),
                rng.choice([None, encoding, encoding, rng.choice(ENCODINGS)]),
            )
            start = time.process_time()
            try:
                result = table_outcome(read, path) if read else outcome(path, *overrides, matcher)
            except Exception:
                traceback.print_exc(limit=-2)
                result = "crashed"
            slowest = max(slowest, seconds := time.process_time() - start)
            lines = 20_000 if packed else text.count("\n")
            result = "slow" if seconds > SLOW_SECONDS + SECONDS_A_LINE * lines else result
            outcomes[result] += 1
            if result in ("crashed", "slow"):
                (options.keep / f"fuzz-{case}{ending}").write_bytes(data)
                print(
                    f"fuzz-{case}: {result} in {seconds:.1f} s; {format} {encoding} as {overrides}"
                )
    print(f"{outcomes.total():,} inputs: {dict(outcomes)}. The slowest took {slowest:.2f} s.")
    sys.exit(bool(outcomes["crashed"] or outcomes["slow"]))


if __name__ == "__main__":
    main()
