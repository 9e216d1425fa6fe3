"""Web pages, books, TEI, vertical files and concordances, as their makers write them."""

import pytest

from synesth_corpus.files.errors import SynesthError
from tests.support.corpora import documents, matches, save, save_epub, save_pdf

A, B = "她說話的聲音很甜。", "今天窗外的風很冷。"
PAGE = """<!DOCTYPE html><html><head><title>苦</title><style>p {}</style></head><body>
<nav>很香</nav><ul><li><a href="/">很辣</a> | <a href="/b">很鹹</a></li></ul>
<script>var a = "很苦";</script><!-- 很酸 --><div style="display: none">很臭</div>
<p>她說話的<a href="/c">聲音</a>
  很<ruby>甜<rp>(</rp><rt>tián</rt><rp>)</rp></ruby><sup><a href="#1">[1]</a></sup>。
</body></html><table><td>今天窗外的風很&#x51b7;。</table>"""
WORDS = [
    ("她", "Nh"),
    ("和", "Caa"),
    ("聲音", "Na"),
    ("很", "Dfa"),
    ("甜", "VH"),
    ("。", "PERIODCATEGORY"),
]


def sentences(read):
    return [document.sentences for document in read]


def marked(read):
    return [f"{m.text[: m.start]}【{m.word}】{m.text[m.end :]}" for m in matches(read)]


@pytest.fixture
def read(tmp_path):
    return lambda name, text, encoding="utf-8": documents(save(tmp_path / name, text, encoding))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", PAGE),
        ("a.txt", PAGE),
        ("a.txt", f"<p>{A}</p><p>{B}</p>"),
        ("a.htm", f"{A}<br>{B}"),
        ("a.xhtml", f'<?xml version="1.0"?><html><head><title/><script/></head><p>{A}</p><pre>{B}</pre>'),
        ("a.md", "她說話的聲音很**甜**。\n\n```\n很苦\n```\n\n- 今天窗外的[風](a.html)很冷。\n"),
        ("a.md", f"---\ntitle: 溫暖的冬天\n---\n\n{A}\n\n{B}\n"),
        ("a.xml", f"<text><s>{A}</s><s>{B}</s></text>"),
        ("a.xml", f'<div xmlns="http://www.tei-c.org/ns/1.0"><p>{A[:4]}<lb\nn="2"/>{A[4:]}{B}</p></div>'),
        ("a.xml", f"<TEI><text><body><p>{A[:-2]}<app><lem>甜</lem><rdg>苦</rdg></app>。<note>很酸</note></p>"
                  f"<l><sic>{B}</sic></l></body><back><p>很辣</p></back></text></TEI>"),
        ("wiki_01", f'<doc id="1" title="a & b">\n{A}\n今天窗外的風很-{{zh-cn:冷;zh-tw:冰}}-。\n</doc>\n'),
    ],
)  # fmt: skip
def test_a_marked_up_text_has_the_ids_of_the_plain_one(read, name, text):
    document = read(name, text)
    assert sentences(document) == [[A, B]]
    plain = matches(read("plain.txt", A + B))
    assert [m.public_id for m in matches(document)] == [m.public_id for m in plain]


def test_a_page_is_cited_by_its_lines_and_keeps_its_title(read):
    document = read("a.html", PAGE, "gb18030")
    assert [match.line for match in matches(document)] == [4, 6]
    assert document[0].metadata == {"title": "苦"}


def test_paragraphs_are_never_joined_into_a_word(read):
    assert sentences(read("a.html", "<h1>一塊冰</h1><p>冷的風吹著。</p>")) == [
        ["一塊冰", "冷的風吹著。"]
    ]


def test_a_book_gives_its_chapters_in_order(tmp_path):
    contents = '<p><a href="a">很苦</a></p>'
    read = documents(save_epub(tmp_path / "a.epub", contents, f"<p>{A}</p>", f"<p>{B}</p>"))
    assert (sentences(read), read[1].metadata) == ([[A], [B]], {"title": "山居"})
    with pytest.raises(SynesthError, match="DRM"):
        documents(save_epub(tmp_path / "b.epub", bytes(range(128, 256))))


def test_a_pdf_is_read_across_its_pages_without_their_heads(tmp_path):
    lines = [
        "那天傍晚她站在门口，等了很久才用一种非常冰",
        "冷的声音回答我的问题，然后转身走回附近的大",
        "学宿舍。茶很甜。",
    ]
    pages = [["温暖的冬天", line, f"第 {n} 页"] for n, line in enumerate(lines, 1)]
    read = documents(save_pdf(tmp_path / "a.pdf", *pages))
    assert "".join(read[0].sentences) == "".join(lines)
    assert [(match.word, match.line) for match in matches(read)] == [("冰冷", 1), ("甜", 3)]
    with pytest.raises(SynesthError, match="Run OCR"):
        documents(save_pdf(tmp_path / "scan.pdf", [], [], ["封面"]))


@pytest.mark.parametrize(
    "line",
    ["{w}", "{w}\t{w}", "{w} {t}", "{w}\t{w}\t{t}", "{w}\tpin1\t{t}", "{w}\tO\t{t}", "{w}\t\t{t}",
     "{n}\t{w}\t_\t{t}", "a/b 0 {n} {w} {t}", "{w}\t{t}\n<!-- 很\n苦 -->\n<g/>"],
)  # fmt: skip
@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.tsv"])
def test_a_vertical_file_needs_only_its_words(read, name, line):
    lines = "\n".join(line.format(n=n, w=w, t=t) for n, (w, t) in enumerate(WORDS, 1))
    document = read(name, f'<text id="a">\n<s>\n{lines}\n</s>\n</text>\n')
    assert (marked(document), document[0].size) == (["她和聲音很【甜】。"], len(WORDS))


def test_characters_with_their_places_are_joined(read):
    text = "她0 用0 冰0 冷1 的0 聲0 音1 說0 話1 。0".replace(" ", "\tB-X\n") + "\tO\n"
    assert marked(read("a.dev", text)) == ["她用【冰冷】的聲音說話。"]


@pytest.mark.parametrize(
    "line",
    [
        "{n}:...{left}[{word}]。...\t\t  【文件名:\\當代\\溫暖.txt\t文章標題:黑暗\t作者:】",
        "{n}:{left}[{word}]。\n【文件名:\\當代\\溫暖.txt】",
        "{n}\t<B>溫暖的冬天</B>\t{left}<U>{word}</U>。",
        "溫暖的冬天\t{left}<Q>{word}</Q>。",
        "{n}\t{left}\t<<<{word}>>>\t。",
        "   {n}: <text_id a1>: {left}<{word}>。",
    ],
)
@pytest.mark.parametrize("above", ["", "查詢結果：共二條\n\n"])
def test_a_concordance_gives_its_lines_without_their_sources(read, line, above):
    lines = (line.format(n=n, left=s[:-2], word=s[-2]) for n, s in enumerate((A, B), 1))
    assert sentences(read("a.txt", above + "\n".join(lines))) == [[A], [B]]


def test_concordance_lines_may_be_pasted_into_a_table(read):
    table = "id,text\n1,...她說話的聲音很[甜]。...\n2,...今天窗外的風很[冷]。...\n"
    assert sentences(read("a.csv", table)) == [[A], [B]]


@pytest.mark.parametrize(
    ("cell", "line"),
    [(A, A), (f'"{A}"', A), ('"她說,""很甜""。"', '她說,"很甜"。'), ('"甜"是她的聲音',) * 2],
)
def test_a_table_of_one_unheaded_column_is_the_same_text_as_its_lines(read, cell, line):
    assert matches(read("a.csv", f"{cell}\n{B}\n")) == matches(read("a.txt", f"{line}\n{B}\n"))
