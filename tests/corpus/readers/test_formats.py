"""Tagger output, XML, tables, JSON, subtitles and Word files, as other tools write them."""

import json
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from synesth_corpus.corpus.readers import recognise
from synesth_corpus.files import limits
from synesth_corpus.files.errors import SynesthError
from tests.support import ROOT
from tests.support.corpora import documents, matches, save

CASES = ROOT / "tests" / "cases" / "texts"
SIMPLIFIED = ["她的声音非常甜。", "今天的北风特别冷，鸡汤却仍然热。"]
TEA = "這家店的紅茶很甜，老闆的聲音很溫柔。"
A, B = "她說話的聲音很甜。", "今天窗外的風很冷。"


def sentences(read):
    return [document.sentences for document in read]


def found(read):
    return " ".join(match.text[match.start : match.end] for match in matches(read))


@pytest.fixture
def read(tmp_path):
    return lambda text, **options: documents(save(tmp_path / "c", text), **options)


@pytest.mark.parametrize(
    ("name", "expected", "words"),
    [
        ("slash-tags.txt", [SIMPLIFIED], "甜 冷 热"),
        ("underscore-tags.txt", [SIMPLIFIED], "甜 冷 热"),
        ("slash-tags-sinica.txt", [["她的聲音非常甜。", "今天的北風特別冷，雞湯卻仍然熱。"]], "甜 冷 熱"),
        ("slash-tags-line-ids.txt", [["她的声音很甜。", "今天的风很冷，汤却很热。"]], "甜 冷 热"),
        ("word-element-xml.xml", [["声音很甜。"]], "甜"),
        ("ckip-service-xml.xml", [["她的聲音很甜，風很冷。"]], "甜 冷"),
        ("forum-csv.csv", [[TEA], ["湯頭很濃，麵條很軟。", "我們一家人都吃得非常開心"]], None),
        ("forum-json.json", [[TEA, "湯頭很濃，麵條很軟，我們一家人都吃得非常開心，下次還會再來。"]], None),
        ("kwic-csv.csv", [["今天晚上我們大家都覺得她的聲音很甜，聽了讓人非常舒服。"],
                          ["後來他們才發現老闆說話的語氣很冷，大家都不敢再說話。"]], "甜 冷"),
        ("subtitles.srt", [["她的聲音很甜", "今天的風很冷", "這杯茶真的好苦", "你要不要喝點熱的"]], "甜 冷 苦 熱"),
    ],
)  # fmt: skip
def test_files_of_each_kind(name, expected, words):
    read = documents(CASES / name)
    assert sentences(read) == expected
    assert found(read) == words if words else {"甜", "濃", "軟"} <= set(found(read).split())
    if expected == [SIMPLIFIED]:
        assert read[0].size == 17


WORDS = [
    ("她", "r"),
    ("說話", "v"),
    ("的", "u"),
    ("聲音", "n"),
    ("很", "d"),
    ("甜", "a"),
    ("。", "w"),
]


def each(form, gap=""):
    return gap.join(form.format(word, tag) for word, tag in WORDS)


@pytest.mark.parametrize(
    "text",
    [
        each("{}#{}", " "),
        each("{}/{}"),
        each("{}({})"),
        each("{}|{}", "　"),
        "<S ID=1>\n" + each("{}_{}", " ") + "\n</S>\n",
        "19980101-01-001-001/m  [她/r  說話/v]nt  的{de5}/u  [聲音/n  很/d]/nz  甜/a  。/w",
        "<TEI xmlns='urn:x'><teiHeader><title>冷</title></teiHeader><text><s>"
        + each("<w ana='#{1}'>{0}</w>\n")
        + "<note>很<w>苦</w></note></s></text></TEI>",
        "<!DOCTYPE x SYSTEM 'x.dtd'><doc><sent>"
        + each("<word cont='{}' pos='{}'/>")
        + "</sent></doc>",
        "<root><document><sentence><tokens>"
        + each("<token><word>{0}</word><lemma>{0}</lemma><POS>{1}</POS></token>")
        + "</tokens><parse>(ROOT 甜)</parse></sentence></document></root>",
        "<doc id='1'>\n<s>\n" + each("{0}\t{1}\t{0}\n") + "</s>\n</doc>\n",
        "id,text\n7," + each("{}/{}", " "),
    ],
)
def test_tags_are_read_in_each_notation(read, text):
    [match] = matches(document := read(text))
    assert (sentences(document), match.word, match.pos) == ([[A]], "甜", "VH")
    assert document[0].size == len(WORDS)


POSTS = {
    "semicolons": f"id;review\n1;{A}\n2;{B}\n",
    "a comma in the title": f"食記, 五月\n匯出, 2024\nid;review\n1;{A}\n2;{B}\n",
    "title and gaps": f"食記\n\n編號,心得\n1,{A}\n,\n3,\n2,{B}\n",
    "unknown headings": f"店名,感想\n甲店,{A}\n乙店,{B}\n",
    "merged headings": f"食記\t\t\n\t\t2023\nid\ttext\tstars\n1\t{A}\t5\n2\t{B}\t4\n",
    "no header": f"美食\t{A}\n天氣\t{B}\n",
    "label last": f"{A},1\n{B},0\n",
    "one column": f"review\n{A}\n{B}\n",
    "full-width commas": f"編號，內容\n1，{A}\n2，{B}\n",
    "markup": f'id,body\n1,<p>{A}</p>\n2,"<span class=""x"">{B}</span><br/>"\n',
    "concordance": "Left context,Hit,Right context\n她說話的聲音很,甜,。\n今天窗外的風很,冷,。\n",
    "concordance, reordered": "Right,Left,Node\n。,她說話的聲音很,甜\n。,今天窗外的風很,冷\n",
    "marked lines": "1. 她說話的聲音很<<<甜>>>。\ndoc#2 | 今天窗外的風很<coll>冷</coll>。\n",
    "JSON lines": "".join(json.dumps({"id": 1, "text": text}) + "\n" for text in (A, B)),
    "tokens beside": json.dumps([{"text": text, "tokens": [["甜", None]]} for text in (A, B)]),
    "lists of words": json.dumps([[w for w, _ in WORDS], ["今天", *"窗外的風很冷。"]]),
    "strings": json.dumps([A, B]),
    "by id": json.dumps({"p1": {"說": A}, "p2": {"說": B}}, indent=2),
    "replies": json.dumps({"data": {"content": A, "replies": [{"content": [B]}]}}),
    "joined objects": json.dumps({"text": A}, indent=1) + json.dumps({"text": B}, indent=1),
    "tokens": json.dumps([{"tokens": [w for w, _ in WORDS]}, {"tokens": ["今天", *"窗外的風很冷。"]}]),
}  # fmt: skip


@pytest.mark.parametrize("kind", POSTS)
def test_each_row_or_post_is_a_document(read, kind):
    posts = read(POSTS[kind])
    assert (sentences(posts), found(posts)) == ([[A], [B]], "甜 冷")


def test_a_concordance_with_no_header_is_rejoined(read):
    rows = "1\t她說話的聲音很\t甜\t，大家都愛聽。\ta.txt\n2\t今天窗外的風很\t冷\t，誰也不出門。\ta.txt\n"
    assert sentences(read(rows))[0] == ["她說話的聲音很甜，大家都愛聽。"]


@pytest.mark.parametrize(
    "text",
    [
        f"Genre,by,text\n食記,美,{A}\n",
        json.dumps({"文類": "食記", "posts": [{"by": "美", "text": A}]}),
        f"<text TYPE='食記'><file by='美'><s>{each('<w>{}</w>')}</s></file></text>",
        f'<doc genre="食記" by="美">\n{each("{} {}", chr(10))}\n</doc>',
    ],
)
def test_what_stands_beside_the_text_is_metadata(read, text):
    assert read(text)[0].metadata == {"genre": "食記", "by": "美"}


def test_the_text_column_is_asked_for_where_it_is_not_plain(read):
    text = f"id,question,answer\n1,{A},{B}\n"
    with pytest.raises(
        SynesthError, match=r"'id', 'question', 'answer'\. Name it with --text-column"
    ):
        read(text)
    assert sentences(read(text, text_column="Answer")) == [[B]]
    assert sentences(read(text, text_column="question,answer")) == [[A, B]]
    with pytest.raises(SynesthError, match="no column 'reply'"):
        read(text, text_column="reply")
    with pytest.raises(SynesthError, match="has no columns"):
        read(A, text_column="text")


@pytest.mark.parametrize(
    "line",
    ["她的聲音很甜,大家都愛聽。", "她的聲音很甜;真的。", "這盒糖吃起來真的很甜卻要1,200元。"],
)
def test_prose_with_as_many_commas_in_every_line_is_read_whole(read, line):
    lines = [opening + line for opening in ("聽說", "記得", "其實", "原來")]
    assert sentences(read("\n".join(lines))) == [lines]


@pytest.mark.parametrize("row", ["{},{},甲;乙", "{},{},a|b", "{};{};3,5", "{}\t{}\ta,b,c,d"])
def test_a_separator_within_every_row_of_a_column_divides_nothing(read, row):
    assert sentences(read("\n".join(map(row.format, "123", (A, B, TEA))))) == [[A], [B], [TEA]]


def test_chinese_tags_in_a_vertical_file_are_not_taken_for_its_words(tmp_path):
    text = "".join(f"{word}\t{'標點' if tag == 'w' else '詞類'}\n" for word, tag in WORDS)
    assert sentences(documents(save(tmp_path / "c.vrt", text))) == [[A]]


def test_unquoted_separators_and_quotation_marks_stay_in_the_text(read):
    assert sentences(read("id,text\n1,茶很甜,湯很鹹\n")) == [["茶很甜,湯很鹹"]]
    assert sentences(read('id\ttext\n1\t"甜"是她的聲音\n')) == [['"甜"是她的聲音']]


@pytest.mark.parametrize(
    "text",
    [
        "第一章\n作者，佚名\n她說話的聲音很甜。\n今天的風，很冷。\n我們回家了。\n",
        "作者，李白\n床前明月光，疑是地上霜。\n舉頭望明月，低頭思故鄉。\n",
        "湯很甜,很好,還會再來\n內容,很多\n送得很快,湯還很熱,謝謝\n很鹹,不好吃\n一般\n",
        f"\t{A}\n\t{B}\n",
        f"[1] {A}\n[2] {B}\n",
        "甜\ttaste\n冷\ttouch\n冰冷\ttouch\n溫柔\ttouch\n",
        "見於 1/2 頁的 A/B 兩種說法，聲音都很甜，和/或很冷。\n",
    ],
)
def test_running_text_is_not_taken_for_another_format(text):
    reader = recognise(text)
    assert reader is None or reader.name == "prose"


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font color='red'>她的聲音很甜</font>\nSweet.\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\n- 風很冷\n- 是啊\n",
        "WEBVTT\n\nNOTE 很苦\n\n第一句\n00:01.000 --> 00:02.000 align:start\n<v 美>她的聲音很甜\n\n"
        "第二句\n00:03.000 --> 00:04.000\n她的聲音很甜\n\n00:04.000 --> 00:05.000\n風<00:04.500><c>很冷</c>\n\n"
        "00:05.000 --> 00:06.000\n風很冷\n是啊\n",
        "[Script Info]\nTitle: 苦\n[Events]\nComment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,很苦\n"
        + "".join(
            f"Dialogue: 0,0:00:01.00,0:00:02.00,Default,美,0,0,0,,{{\\i1}}{line}\\NEnglish\n"
            for line in ("她的聲音很甜", "風很冷", "是啊")
        ),
        "[ti:苦]\n[00:01.00]她的聲音很甜\n[00:03.00][01:03.00]風很冷\n[00:05.00]是啊\n",
    ],
    ids=["srt", "vtt", "ass", "lrc"],
)
def test_subtitles_give_what_is_said(read, text):
    assert sentences(read(text)) == [["她的聲音很甜", "風很冷", "是啊"]]


def test_characters_with_span_tags_are_read_as_prose(read):
    assert found(read("".join(f"{c} O\n" for c in "她在大學用冰冷的聲音說話。"))) == "冰冷"


def test_every_sheet_of_texts_is_read_even_in_an_archive(tmp_path):
    book = Workbook()
    book.active.append(["Made in May"])
    for title, text in (("甲", A), ("乙", B)):
        sheet = book.create_sheet(title)
        for row in (["食記"], ["stars", "text"], [5, text]):
            sheet.append(row)
    sheet["A200000"].font = Font(bold=True)
    book.save(tmp_path / "book")
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.write(tmp_path / "book", "book.xlsx")
        archive.writestr("~$book.xlsx", b"\0\0\0")
    for name in ("book", "c.zip"):
        read = documents(tmp_path / name)
        assert sentences(read) == [[A], [B]]
        assert read[1].metadata == {"stars": "5", "sheet": "乙"}


def test_a_word_file_reads_as_its_plain_text_does(tmp_path, read, monkeypatch):
    from docx import Document
    from docx.oxml import OxmlElement

    file = Document()
    paragraph = file.add_paragraph("她說話的聲音很")
    for change, text in (("w:del", "苦"), ("w:ins", "甜。")):
        run = paragraph.add_run(text).element
        paragraph._p.append(tracked := OxmlElement(change))
        tracked.append(run)
    file.styles["Emphasis"].font.hidden = True
    paragraph.add_run("很酸", "Emphasis")
    file.add_table(1, 1).cell(0, 0).text = B
    file.save(tmp_path / "c.docx")
    assert matches(documents(tmp_path / "c.docx")) == matches(read(f"{A}\n{B}")) != []

    with zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(9):
            archive.write(tmp_path / "c.docx", f"{number}.docx")
    monkeypatch.setattr(limits, "MAX_EXPANSION", 1)
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED", 2_000_000)
    with pytest.raises(SynesthError, match="unpacks to over"):
        documents(tmp_path / "c.zip")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'id,text\n1,{A}\n2,"{B}\n3,{A}\n', "from row 3 it is not a table"),
        (f"id,text,stars\n1,{A},5\n2,茶很甜,湯很鹹,4\n", "row 3 has more cells"),
        (f"id,text\n1,{A}\n2,{A}\n3,{A}\n{B}\n", "row 5 ends before the text column"),
        (f'{{"text": "{A}"}}\n{{"text": "{B}"}}\n{{"text": "', "line 3 is not JSON"),
        ('{"text": "很甜", "a": ' + "[" * 5000, "nested over"),
        ("<s>\n<w>很</w><w>甜</w>\n<w>&</w></s>", "line 3 is not well-formed XML"),
        ("<s>\n<w>很</w><w>甜</w>", "cut short"),
        ("<!DOCTYPE s [<!ENTITY a '甜'>]><s><w>很</w><w>&a;</w></s>", "declares XML entities"),
        (
            "<wordsegmentation><processstatus code='1'>失敗</processstatus></wordsegmentation>",
            "reported a failure",
        ),
    ],
)
def test_a_broken_file_is_refused_with_its_place(read, text, message):
    with pytest.raises(SynesthError, match=message):
        read(text)


@pytest.mark.parametrize("around", ["<text>\n{}</text>", "<text><s>\n{}</s></text>"])
def test_a_word_element_is_cited_by_its_own_line(read, around):
    document = read(around.format(2 * each("<w pos='{1}'>{0}</w>\n")))
    assert [match.line for match in matches(document)] == [7, 14]
