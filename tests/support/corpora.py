"""Writing small corpora in every format, and reading them with no database."""

import csv
import io
import json
import zipfile
from contextlib import ExitStack
from functools import cache
from types import SimpleNamespace
from xml.sax.saxutils import escape, quoteattr

from synesth_corpus.corpus.extraction.matching import MATCH_FIELDS, Matcher
from synesth_corpus.corpus.extraction.survey import survey
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.files.errors import SynesthError

STOP = "。(PERIODCATEGORY)"
COMMA = "，(COMMACATEGORY)"
SWEET = f"聲音(Na) 很(Dfa) 甜(VH) {STOP}"
COLD = f"窗(Na) 外(Ncd) 的(DE) 風(Na) 很(Dfa) 冷(VH) {STOP}"


def article(*clauses, header=""):
    """Clauses are given with ASCII spaces, for ease of reading. The first is on line 3."""
    lines = "".join(f"<sentence>{clause.replace(' ', '　')}</sentence>\n" for clause in clauses)
    return f"<article>{header}\n<text>\n{lines}</text>\n</article>\n"


def xml(*articles, declared="UTF-8"):
    """The first article is on line 3."""
    return f'<?xml version="1.0" encoding="{declared}"?>\n<corpus>\n{"".join(articles)}</corpus>\n'


def save(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def documents(path, format=None, encoding=None, text_column=None, lexicon=None):
    lexicon = lexicon or default_lexicon()
    with ExitStack() as stack:
        found = survey([path], stack, format, encoding, text_column, lexicon.language)
        if found.failed:
            raise SynesthError(found.failed[0].reason)
        return [
            _matcher(lexicon, "").words_of(file.reader.parse(block))
            for file in found.files
            for block, _ in file.source.blocks(file.reader, file.codec)
        ]


@cache
def _matcher(lexicon, pos):
    return Matcher.of(lexicon, lexicon.language.pos_filter.adjusted(pos))


def matches(read, lexicon=None, pos=""):
    matcher = _matcher(lexicon or default_lexicon(), pos)
    decoded = (
        [value.decode() if isinstance(value, bytes) else value for value in match]
        for document in read
        for match in matcher.search(document).matches
    )
    return [SimpleNamespace(**dict(zip(MATCH_FIELDS, row, strict=True))) for row in decoded]


def save_pdf(path, *pages):
    """Each page is a list of lines, in one of the Chinese fonts that every reader knows."""
    font = (
        "<</Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H"
        "/DescendantFonts[<</Subtype/CIDFontType0/BaseFont/STSong-Light>>]>>"
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        drawn = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>> >> >>",
            f"<<>> stream\nBT /F 12 Tf 20 TL 50 700 Td {drawn} ET\nendstream",
        ]
    body = "".join(f"{n} 0 obj {each} endobj\n" for n, each in enumerate(objects, 1))
    return save(path, f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n")


def save_epub(path, *chapters):
    """The chapters' files sort in the opposite order to the spine's."""
    names = [f"第 {9 - n}.xhtml" for n in range(len(chapters))]
    items = "".join(
        f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(names)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(names)))
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", '<c><rootfile full-path="OPS/a.opf"/></c>')
        book.writestr("OPS/a.opf", f'<p xmlns="urn:opf"><title>山居</title>{items}{spine}</p>')
        for name, chapter in zip(names, chapters, strict=True):
            book.writestr(f"OPS/{name}", chapter)
    return path


# The writers take documents, as lists of clauses, as lists of (word, tag).


def _tagged(clause, gap="　"):
    return gap.join(f"{word}({tag})" for word, tag in clause)


def as_xml(texts):
    return xml(*(article(*(escape(_tagged(clause)) for clause in text)) for text in texts))


def as_balanced_text(texts):
    lines = []
    for text in texts:
        lines.append("%% 文類=散文")
        previous = ("。", "PERIODCATEGORY")
        for number, clause in enumerate(text, 1):
            lines += [f"{number}.　{_tagged([previous, *clause])}", "*" * 47]
            previous = clause[-1]
    return "\n".join(lines)


def as_treebank(texts):
    return "".join(
        f"#{number}:{number}.[{number}] S(theme:NP("
        + "|".join(f"Head:{tag}:{word}" for word, tag in clause[:-1])
        + f"))#{_tagged(clause[-1:])}\n"
        for text in texts
        for number, clause in enumerate(text, 1)
    )


def as_conllu(texts):
    lines = []
    for text in texts:
        lines.append("# newdoc")
        for clause in text:
            lines += [f"{n}\t{w}\t_\t{t}" + "\t_" * 6 for n, (w, t) in enumerate(clause, 1)]
            lines.append("")
    return "\n".join(lines)


def as_tagged(texts):
    return "\n".join(_tagged(clause, " ") for text in texts for clause in text)


def as_segmented(texts):
    return "\n".join("  ".join(word for word, _ in clause) for text in texts for clause in text)


def as_prose(texts):
    return "\n".join("".join(word for word, _ in clause) for text in texts for clause in text)


def as_slash_tagged(texts):
    return "\n".join(" ".join(map("/".join, clause)) for text in texts for clause in text)


def as_slash_segmented(texts):
    return as_segmented(texts).replace("  ", "/ ")


def as_vertical(texts):
    lines = ("".join(f"{w}\t{t}\n" for clause in text for w, t in clause) for text in texts)
    return "".join(f"<doc>\n{body}</doc>\n" for body in lines)


def as_word_xml(texts):
    def words(text):
        return "\n".join(
            f"<w pos={quoteattr(t)}>{escape(w)}</w>" for clause in text for w, t in clause
        )

    return (
        "<corpus>" + "".join(f"<text><p>{words(text)}</p></text>" for text in texts) + "</corpus>"
    )


def as_ckip_xml(texts):
    return "".join(
        '<?xml version="1.0" ?><wordsegmentation><result>'
        + "".join(f"<sentence>　{escape(_tagged(clause))}</sentence>" for clause in text)
        + "</result></wordsegmentation>\n"
        for text in texts
    )


def as_table(texts):
    csv.writer(file := io.StringIO(), lineterminator="\n").writerows(
        [("id", "text"), *enumerate(as_tagged([text]) for text in texts)]
    )
    return file.getvalue()


def as_json(texts):
    return json.dumps([{"content": as_tagged([text])} for text in texts], indent=1)


WRITERS = {
    "slash-tagged": as_slash_tagged,
    "slash-segmented": as_slash_segmented,
    "vertical": as_vertical,
    "word-xml": as_word_xml,
    "ckip-xml": as_ckip_xml,
    "table": as_table,
    "json": as_json,
    "xml": as_xml,
    "balanced-text": as_balanced_text,
    "treebank": as_treebank,
    "conllu": as_conllu,
    "tagged": as_tagged,
    "segmented": as_segmented,
    "prose": as_prose,
}
