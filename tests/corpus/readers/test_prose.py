"""Prose as people have it: wrapped, spaced, copied from a PDF, and with no tags."""

import pytest

from synesth_corpus.corpus.documents import Prose
from synesth_corpus.corpus.languages.chinese.scripts import simplified
from synesth_corpus.corpus.lexicon import Entry, Lexicon, default_lexicon
from synesth_corpus.corpus.packed_tokens import unpack
from synesth_corpus.corpus.pos import UNKNOWN_TAG
from synesth_corpus.corpus.scheme import Modality
from tests.support.corpora import documents, matches, save

WRAPPED = (
    "那天傍晚她站在門口，等了很久才用一種非常冰\n冷的聲音回答我的問題，然後轉身走回附近的大\n"
    "學宿舍。過了幾天我又聽見她唱歌，那樣柔軟\n的歌聲讓人難忘。\n"
)
OWN = Lexicon(
    [
        Entry("凍冰冰", Modality.TOUCH),
        Entry("Q彈", Modality.TOUCH),
        Entry("\ue000脆", Modality.TOUCH),
        Entry("紅", Modality.VISION, exclude=("紅樓", "小紅紅")),
    ]
)


@pytest.fixture
def read(tmp_path):
    return lambda text: documents(save(tmp_path / "corpus", text))


def words(text, lexicon=None):
    return " ".join(match.word for match in matches([Prose([(1, text)])], lexicon))


@pytest.mark.parametrize("script", [str, simplified])
@pytest.mark.parametrize(("frame", "shortest"), [("那是{}的聲音。", 1), ("她{}地說。", 2)])
def test_every_word_of_the_lexicon_is_found(script, frame, shortest):
    wanted = [word for word in default_lexicon().entries if len(word) >= shortest]
    lines = [(n, script(frame.format(word))) for n, word in enumerate(wanted)]
    # Simplified writes 痠 as 酸, so compare as the text is written.
    assert [script(match.word) for match in matches([Prose(lines)])] == list(map(script, wanted))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("她冷冷地回答，又輕輕地說了一句。", "冷冷 輕輕"),
        ("這碗湯有點鹹，帶著鮮甜的味道。", "鹹 鮮甜"),
        ("紫鵑和寶玉都聽見那冷冽的聲音。", "冷冽"),
        ("菜有点咸，汤又酸又辣。", "鹹 酸 辣"),
        ("她用冰\n冷的聲音回答。", "冰冷"),
        ("太咸了", "鹹"),
        ("他淡淡一笑，臉色蒼白，價格低。", "淡淡 蒼白 低"),
        ("黃老師、陳美麗和張明輝談中美貿易。", ""),
        ("小孩在高雄的大學冷笑，看見一大片高地。", ""),
        # Words that jieba does not know, and cuts into characters.
        ("我大一就用美团，住在大园，看起来很高大上。", ""),
        ("鞋子大一号，美团的汤很美，冷饭不香。", "大 美 冷 香"),
        ("江靜美把松樹吹彎了，台東縣長也來了。", ""),
        ("別吵了，你還敢吵嗎？", "吵 吵"),
        ("老沈问你干啥，他是干销售的。", ""),
        ("米饭太干了，衣服干了，声音很沈。", "乾 乾 沉"),
        ("小美老師和黃東林去找小紅，小美的聲音很甜。", "甜"),
        ("那是一朵小藍花。", "小 藍"),
        # What is said of a taste, sound or colour stays a word, whatever stands beside it.
        ("口味偏重，味道过浓，塑料感强，声音小油烟多。", "重 濃 強 小"),
        ("就是味道淡量少，他偏重理论。", "淡"),
        # And its cuts in the wrong place.
        ("淡藍色的天空下有淡藍的煙。", "淡藍"),
        ("在黑暗中唱好聽的歌，等到燈亮了。", "黑暗 好聽 亮"),
        ("大黃貓看見紅光，那是最大規模的煙火。", "大 黃 紅 光 大"),
        ("我們著重的是大海裡的魚。", ""),
        ("一隻黑狗追著小王子。", "黑 小"),
        ("她的聲⾳很甜，花很⾹，雪很⽩，夜很⿊，聲音很⾼，聲音很⼤。", "甜 香 白 黑 高 大"),
        ("她用冰\u200b冷的聲音說，那是柔 軟的歌聲。", "冰冷 柔軟"),
    ],
)
def test_words_are_found_and_other_words_left_whole(text, found):
    assert words(text) == found
    for match in matches([Prose([(1, text)])]):
        assert "".join(word for word, _ in unpack(match.tokens, match.text)) == match.text
        assert "".join(match.text.split()) == "".join(text.split())
        assert len(match.text[match.start : match.end].replace("\u200b", "")) == len(match.word)


def test_the_segmenter_is_told_the_projects_own_words():
    assert words("那是凍冰冰的聲音，麵很Q彈，餅很\ue000脆。", OWN) == "凍冰冰 Q彈 \ue000脆"


@pytest.mark.parametrize("text", ["紅 樓 的 花 很 紅 。", "这 红 楼 的 花 很 红 。"])
def test_an_excluded_phrase_holds_in_any_script_and_spacing(tmp_path, text):
    found = matches(documents(save(tmp_path / "c", text), "segmented"), OWN)
    assert [match.end for match in found] == [len(text.split()) - 1]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\n\n", "  \n"])
def test_wrapped_lines_are_joined_and_each_word_keeps_its_line(read, end):
    [document] = read(WRAPPED.replace("\n", end))
    assert document.sentences == [f"{s}。" for s in WRAPPED.replace("\n", "").split("。")[:2]]
    second = 5 if end == "\n\n" else 3
    assert [(m.word, m.line) for m in matches([document])] == [("冰冷", 1), ("柔軟", second)]


@pytest.mark.parametrize(
    "text",
    [
        "第一章　冬天\n　　那天傍晚她站在門口，等了很久才用冰冷的聲音回答。\n　　我沒有說話。",
        "窗外的風吹得很冷\n你的聲音卻那麼甜\n我在路口等了很久\n只等到滿天的大雪",
        "味道不錯，就是有點鹹\n送餐很快，包裝也很仔細，下次還會再點這一家的菜。\n不好吃，太油了\n還可以",
    ],
)
def test_headings_verse_and_posts_are_not_joined(read, text):
    assert read(text)[0].sentences == [line.strip() for line in text.split("\n")]


@pytest.mark.parametrize(
    ("text", "sentences", "found"),
    [
        ("今天 去 吃 火鍋\n湯 很甜 肉 很嫩\n真的 好香 推 一個\n", 3, ["甜", "嫩", "香"]),
        (" ".join("她用冰冷的聲音回答，我在大學教書，小孩明白了。"), 1, ["冰冷"]),
        ("她的聲音很甜．今天的風很冷．這杯茶很苦．\n", 3, ["甜", "冷", "苦"]),
        ("馬克．吐溫的聲音很甜。茶很苦。", 2, ["甜", "苦"]),
    ],
)
def test_spaces_and_dots(read, text, sentences, found):
    [document] = read(text)
    assert (len(document.sentences), [m.word for m in matches([document])]) == (sentences, found)


@pytest.mark.parametrize(
    ("tags", "found", "unknown"),
    [
        ("NN AD VA CC NN NR PU", "甜香", 0),
        ("n d a c n nr w", "甜香", 0),
        ("Na Dfa VH Caa Na Nb PERIODCATEGORY", "甜香", 0),
        ("NOUN ADV ADJ CCONJ NOUN PROPN PUNCT", "甜香", 0),
        ("Q1 Q2 Q3 Q4 Q1 Q5 Q6", "甜和香白", 7),
    ],
)
def test_each_tag_set_drops_the_conjunction_and_the_name(read, tags, found, unknown):
    tokens = list(zip(["声音", "很", "甜", "和", "香", "白", "。"], tags.split(), strict=True))
    conllu = "".join(f"{n}\t{w}\t_\t{t}" + "\t_" * 6 + "\n" for n, (w, t) in enumerate(tokens, 1))
    for text in (conllu, " ".join(f"{word}({tag})" for word, tag in tokens)):
        [document] = read(text)
        assert [match.word for match in matches([document])] == list(found)
        assert document.faults[UNKNOWN_TAG] == unknown
