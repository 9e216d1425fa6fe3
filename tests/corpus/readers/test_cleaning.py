"""The step that follows every reader."""

import json

import pytest

from synesth_corpus.corpus.languages.chinese.foreign import JAPANESE, NOT_CHINESE, other_language
from synesth_corpus.corpus.occurrences import characters, text_hash
from synesth_corpus.corpus.readers.cues import REPEATED
from tests.support.corpora import documents, matches, save

HOLDERS = {
    "a.txt": "{}\n".format,
    "a.csv": 'id,text\n1,"{}"\n'.format,
    "a.json": lambda text: json.dumps([{"text": text}]),
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n{}\n".format,
    "wiki_00": '<doc id="1">\n{}\n</doc>\n'.format,
}


@pytest.fixture
def read(tmp_path):
    return lambda name, text: documents(save(tmp_path / name, text))


def ass(*events):
    lines = (
        f"Dialogue: 0,0:00:{a:05.2f},0:00:{b:05.2f},{s},,0,0,0,,{t}\n" for a, b, s, t in events
    )
    return "[Events]\n" + "".join(lines)


@pytest.mark.parametrize("name", HOLDERS)
@pytest.mark.parametrize(
    "text",
    [
        "她的聲音&nbsp;很&#29980;。",
        "她的聲音&amp;nbsp;很甜。&nbsp",
        "她的\a聲音很甜。\0\0",
        "\x1b[32m她的聲音很甜。\x1b[0m",
        "她的聲音很<b>甜</b>。<br>",
        "她的聲音很[b]甜[/b]。_x000D_",
        "她的聲音很<ruby>甜<rt>tián</ruby>。",
        "她(tā)的(de)聲(shēng)音(yīn)很(hěn)甜(tián)。",
    ],
)
def test_residue_is_taken_out_of_every_format_and_counted(read, name, text):
    [document] = read(name, HOLDERS[name](text))
    assert list(map(characters, document.sentences)) == ["她的聲音很甜。"]
    assert [match.word for match in matches([document])] == ["甜"]
    assert document.left_out.total() or "\0" in text or "<b>" in text


@pytest.mark.parametrize(
    "text", ["R&B的歌聲很甜，a<b。", "這個字讀作甜(tián)，聲音很好聽。", "[英]某人的書很厚。"]
)
def test_what_an_author_wrote_stays(read, text):
    assert read("a.txt", text)[0].sentences == [text]


@pytest.mark.parametrize("text", ["她的聲音好甜[酸][苦澀][tv_冷漠]", "她 的 聲音 好 甜 [ 酸 ] 。"])
def test_an_emoticon_code_is_no_occurrence(read, text):
    assert [match.word for match in matches(read("a.txt", text))] == ["甜"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("君の声は本当に甘いね", JAPANESE),
        ("「白い花が咲いた」", JAPANESE),
        ("幸福の味道很甜", None),
        ("我最喜歡的ラーメン很香", None),
        ("這家すき家的牛丼很甜", None),
        ("「ありがとう」，聲音甜甜的。", None),
        ("Her voice is sweet.", NOT_CHINESE),
        ("OK", None),
    ],
)
def test_another_language_is_told_from_borrowed_words(text, language):
    assert other_language(text) == language


def test_a_translation_is_not_searched_or_counted_but_stays_in_the_ids(read):
    text = "Her voice is very sweet!\n" * 1000 + "她的聲音很甜。\n白い花が咲いた。\n"
    [document] = read("a.txt", text)
    [match] = matches([document])
    assert (match.text, match.before, match.after, document.size) == ("她的聲音很甜。", "", "", 6)
    assert match.public_id.startswith(text_hash(characters(text)))
    assert document.left_out == {NOT_CHINESE: 1000, JAPANESE: 1}


def test_a_subtitle_in_kanji_alone_goes_with_its_style(read):
    lines = ["ありがとう", "それは違う", "最高"]
    events = [(n, n + 1, "A", text) for n, text in enumerate(lines)] + [(5, 6, "B", "好甜")]
    assert read("a.ass", ass(*events))[0].sentences == ["好甜"]


@pytest.mark.parametrize("between", ["\\N", " "])
def test_a_translated_subtitle_is_kept(read, between):
    pairs = [("君の声は本当に高いね", "你的聲音真甜"), ("それは違う", "你說錯了")]
    events = [(n, n + 1, "A", between.join(pair)) for n, pair in enumerate(pairs)]
    assert read("a.ass", ass(*events))[0].sentences == ["你的聲音真甜", "你說錯了"]


def test_chinese_does_not_continue_its_translation(read):
    chinese = "“她的聲音真甜，我可以聽上一整天，”他說。"
    text = f"“Her voice is so sweet, I could listen all day,” he said\n{chinese}\n" * 2
    assert {match.text for match in matches(read("a.txt", text))} == {chinese}


def test_a_subtitle_counts_again_only_after_it_has_left_the_screen(read):
    times = [(1, 3), (5, 6), (1, 3), (3.02, 4)]
    [document] = read("a.ass", ass(*((start, end, "A", "茶很甜") for start, end in times)))
    assert (document.sentences, document.left_out[REPEATED]) == (["茶很甜"] * 2, 2)


@pytest.mark.parametrize("copies", [1, 3])
def test_characters_drawn_one_by_one_are_a_line(read, copies):
    events = [
        (start + n / 10, start + 4, "A", f"{{\\pos({100 + 30 * n},60)}}{character}")
        for start, line in ((1, "笑容甜甜的"), (5, "在大學等你"))
        for n, character in enumerate(line)
        for _ in range(copies)
    ]
    assert read("a.ass", ass(*events))[0].sentences == ["笑容甜甜的", "在大學等你"]


def test_a_straight_quote_closes_only_what_is_open(read):
    [document] = read("a.txt", '她笑了。"茶很甜。湯很鹹！"我說。"是嗎？"\n')
    assert document.sentences == ["她笑了。", '"茶很甜。', '湯很鹹！"', "我說。", '"是嗎？"']
