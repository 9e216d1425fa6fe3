"""Moving jieba's cuts around a lexicon word, where its neighbours show them to be wrong.

jieba cuts a word that it does not know into single characters, and one of them may be a lexicon
word by itself: the 美 of 美团. Words here are Simplified, and tags are Peking University's.
"""

import re
from collections.abc import Container

from .phrase_splitting import COLOURS, CREATURES, DEGREE, SIZES, THINGS, Dictionary, JiebaToken
from .scripts import HAN

PERCEIVED = frozenset("声音响调腔嗓笑语言话叫喊呼唱吟叹光色影眼目味香气意感")
"""What is perceived, and the acts in which a voice or a face is: 高聲, 冷笑, 暖色."""
EDGE = ("。", "x")

_CHARACTER = re.compile(f"[{HAN}]")
# jieba tags some of these as it does the characters that are no word.
_GRAMMATICAL = frozenset(
    "的地得了着过是在有又也都就还要而和与及或很太最更真好越不没较够别仍且每您时啦哦喔噢唷呦滴"
)
_NOMINAL = ("n", "j", "t", "b", "k", "x", "g", "zg", "ag")
_NAMING = ("nr", "ns", "j", "tg", "x", "g")
_HEADS = frozenset("声音味色韵")
# A lexicon word after one of these is said of it, whatever follows: 口味重, 塑料感强.
_SUBJECTS = (*"声音味色感", "味道", "味儿", "香气", "语气", "嗓门", "音质")
# Elsewhere they are words: "to stress" and "solid".
_TOO_MUCH = ("偏重", "过硬")
_HALF_A_NAME = "nr1"
# What follows these is their object, or says what something is like. It is not their result.
_LINKING = frozenset(
    "是有变转像显嫌怕吃喝加放少多发算觉说太偏要会能该敢肯想爱带听闻看尝求属即如来到去叫"
)
# Synesthesia mostly starts from these, and they are seldom part of a name. So 冷 饭 stays apart.
_FELT = frozenset("冷热暖凉寒烫软硬柔湿甜酸苦辣咸香臭腥吵响")
_LOCALISERS = frozenset("上下里前后中内底们")
_NUMERALS = frozenset("一二两三四五六七八九十几半")


def regroup(
    words: list[JiebaToken], lexicon: Container[str], jieba: Dictionary
) -> list[JiebaToken]:
    done, waiting = [EDGE], [EDGE, EDGE, *reversed(words)]
    while len(waiting) > 2:
        token = waiting.pop()
        if done[-1][0].endswith(_SUBJECTS) and token[0] in _TOO_MUCH:
            done += [(token[0][0], "d"), (token[0][1], "a")]
            continue
        if len(word := token[0]) > 1 and word[0] not in lexicon:
            done.append(token)
            continue
        before, after = done[-1], waiting[-1]
        if (
            len(word) == 1
            and word + after[0][0] in lexicon
            and _lends_its_first(after[0], lexicon, jieba)
        ):
            waiting[-1:] = jieba.tag(after[0][1:], False)  # 黑 暗中 is 黑暗 中
            done.append((word + after[0][0], "a"))
        elif (
            word in _HEADS
            and before[1] in ("n", "ng")
            and _is_loose(before)
            and before[0] not in lexicon
        ):
            done[-1] = before[0] + word, "n"  # 歌音
        elif word in ("小", "老", "阿") and _is_called(after[0], waiting[-2]):
            done.append((word + waiting.pop()[0], "nr"))
        elif word[0] not in lexicon or word == "和":
            done.append(token)
        elif len(word) > 1:
            divided = word not in lexicon and _opens_a_phrase(before[0], word, after[0], jieba)
            done += [(word[0], "a"), *jieba.tag(word[1:], False)] if divided else [token]
        elif DEGREE.fullmatch(before[0]) or before[0].endswith(_SUBJECTS):
            done.append(token)
        elif word in SIZES and before[0] in _NUMERALS:
            # 一大束 is one measure word, and 三 大 特点 three words.
            done[-1:] = (
                [(before[0] + word + waiting.pop()[0], "m")] if after[1] == "q" else [before, token]
            )
        elif tag := _ends_a_word(before, word, after, lexicon, jieba):
            done[-1] = before[0] + word, tag
        elif _is_cut_late(word, after[0], jieba) or _begins_a_word(
            word, after, waiting[-2], lexicon
        ):
            waiting[-1:] = jieba.tag(after[0][1:], False)
            done.append((word + after[0][0], "n"))
        else:
            done.append(token)
    return done[1:]


def _is_loose(token: JiebaToken) -> bool:
    return bool(_CHARACTER.fullmatch(token[0])) and token[0] not in _GRAMMATICAL


def _is_called(word: str, after: JiebaToken) -> bool:
    """Whether it makes a pet name: 小美 and 老白, but not 小 白 花."""
    is_noun = after[0] in THINGS or after[1][0] in "nqm"
    return word in ("美", "静") or (word in COLOURS and not is_noun)


def _lends_its_first(word: str, lexicon: Container[str], jieba: Dictionary) -> bool:
    """Whether its first character may belong to the lexicon word before it."""
    if len(word) != 2 or word in lexicon:
        return len(word) == 1
    return word[1] in _GRAMMATICAL | _LOCALISERS or _count(word, jieba) < 25


def _opens_a_phrase(before: str, word: str, after: str, jieba: Dictionary) -> bool:
    """As in 最 大 规模 and 大 黄 猫, though the dictionary has 大规模 and the herb 大黄."""
    if len(word) == 2:
        return word[0] in SIZES and word[1] in COLOURS and after[0] in CREATURES
    return before in ("最", "较", "更", "很") and len(word) == 3 and jieba.has_word(word[1:])


def _ends_a_word(
    before: JiebaToken, word: str, after: JiebaToken, lexicon: Container[str], jieba: Dictionary
) -> str | None:
    """The tag of the word that it makes with what is before it, if it does."""
    if before[0] in lexicon or word in _FELT:
        return None
    if _is_loose(before) and before[1] == "v" and before[0] not in _LINKING:  # 吹弯了
        return None if after[0] == "的" or after[1].startswith("n") else "v"
    if word in SIZES | COLOURS and (
        after[0] in THINGS or (len(after[0]) > 1 and after[1][0] == "n")
    ):
        return None
    if _is_loose(before) and before[1] in _NAMING and before[0] not in THINGS:
        return _HALF_A_NAME
    if before[1] == _HALF_A_NAME:
        return "nr"
    # 台东县 长
    is_office = word == "长" and before[1].startswith("n") and after[0] != "得"
    return "n" if is_office and _count(before[0][-1] + word, jieba) > 100 else None


def _is_cut_late(word: str, after: str, jieba: Dictionary) -> bool:
    """大 海里 is 大海 里, and 鲜 花瓣 is 鲜花 瓣."""
    count = _count(word + after[0], jieba) if len(after) == 2 else 0
    if word in SIZES or word in _FELT:
        return count > 750 and after[1] in _LOCALISERS
    return count > _count(after, jieba) > 0 or (count > 750 and after[1] in _LOCALISERS)


def _count(word: str, jieba: Dictionary) -> int:
    return jieba.suggest_freq(word) if jieba.has_word(word) else 0


def _begins_a_word(
    word: str, after: JiebaToken, later: JiebaToken, lexicon: Container[str]
) -> bool:
    """Whether it makes one word with the character after it."""
    if not _is_loose(after) or after[0] in lexicon or after[0] in THINGS | PERCEIVED:
        return False
    if word in SIZES and after[0] in _NUMERALS:  # the school year 大一, but not 大一号
        return later[1] not in ("q", "m")
    return after[1].startswith(_NOMINAL) and not (word in _FELT and after[1] == "n")
