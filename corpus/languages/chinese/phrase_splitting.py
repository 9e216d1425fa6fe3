"""Dividing the phrases that jieba's dictionary holds as words, where they hide a lexicon word.

Sinica writes 很 甜, 冷冷 地, 一 大 and 小 王子, but 大學 and 冷笑. Words here are Simplified, and tags
are Peking University's.
"""

import re
from collections.abc import Container, Iterator
from typing import Protocol

JiebaToken = tuple[str, str]

DEGREE = re.compile(
    "有点儿?|有些|非常|比较|特别|十分|这么|那么|[很太最更真好越愈够稍略极较颇挺甚蛮超不多偏过]"
)
CREATURES = frozenset("狗猫鱼鹰羊牛马猪鸡鸭兔虫龟蛇熊象")
THINGS = CREATURES | frozenset("树花叶风浪云雾烟光湖溪岛村街船碗瓶袋匙饼汤肉布袍脚")
"""Nouns that stay a word of their own after a size or a colour."""
SIZES = frozenset("大小")
COLOURS = frozenset("白黑黄红灰绿蓝紫")

_PARTICLES = frozenset({"的", "地", "得", "了", "些", "了些", "一些", "一点", "一点儿", "了点"})
_COUNTED = re.compile("[一两三四五六七八九十几][大小].*")
_TRUE_WORDS = frozenset(
    """太平 太和 太白 太素 极光 稍微 略微 不利 不和 不平 不明 不光 不干 不清 偏重 挺直 最高法院
    多方 多重 过硬 偏方 明了 小朋友""".split()  # noqa: SIM905
)
# Frequencies in jieba's dictionary. Below them, an adjective and its noun are taken for a phrase.
_RARE, _UNCOMMON, _COMMON = 25, 300, 750
# It also lists fragments that it saw once or twice, around a particle: 灯亮了, 听的歌, 光和热.
_STRAY, _GLUE = 6, re.compile("([的了着那]|(?<=.)和(?=.))")


class Dictionary(Protocol):
    def tag(self, text: str, hmm: bool, /) -> list[JiebaToken]: ...
    def has_word(self, word: str, /) -> bool: ...
    def suggest_freq(self, segment: str, /) -> int: ...


def split_phrase(
    token: JiebaToken, lexicon: Container[str], jieba: Dictionary
) -> tuple[JiebaToken, ...]:
    word = token[0]
    if len(word) == 1 or word in lexicon or word in _TRUE_WORDS:
        return (token,)
    if (
        len(word) > 2
        and len(parts := _GLUE.split(word, 1)) > 1
        and jieba.suggest_freq(word) < _STRAY
    ):
        cut = (each for part in parts for each in jieba.tag(part, False))
        return tuple(piece for each in cut for piece in split_phrase(each, lexicon, jieba))
    for left, core, right in _divisions(word, lexicon):
        if _is_phrase(left, core, right, token[1], jieba):
            rest = [jieba.tag(side, False) if side else [] for side in (left, right)]
            return (*rest[0], (core, "a"), *rest[1])
    return (token,)


def _divisions(word: str, lexicon: Container[str]) -> Iterator[tuple[str, str, str]]:
    """Around each lexicon word inside it, the longest first, and not within a longer one."""
    taken: set[int] = set()
    for length in range(min(len(word) - 1, 4), 0, -1):
        for start in range(len(word) - length + 1):
            if start not in taken and (core := word[start : start + length]) in lexicon:
                taken.update(range(start, start + length))
                yield word[:start], core, word[start + length :]


def _is_phrase(left: str, core: str, right: str, tag: str, jieba: Dictionary) -> bool:
    word = left + core + right
    # 高地 and 平地 are nouns.
    ends = not right or (right in _PARTICLES and (right != "地" or len(core) > 1))
    if ends and (left in ("", "别") or DEGREE.fullmatch(left)):
        return True
    if _COUNTED.fullmatch(word) and len(left) == 1:
        return len(right) != 1  # 一大片 is one measure word
    count = jieba.suggest_freq(word)
    if left and right:  # 较长时间
        return bool(DEGREE.fullmatch(left)) and len(right) > 1 and _is_noun(right, jieba)
    rest = left + right
    if len(core) == 1 and left:  # 价格低, 灯不亮
        negated = len(left) > 1 and left[-1] == "不" and _is_noun(left[:-1], jieba)
        subject = len(left) > 1 and _is_noun(left, jieba) and not jieba.has_word(word[-2:])
        return count < _RARE and (negated or (subject and not tag.startswith(("nr", "ns"))))
    if len(core) == 1:
        before_a_verb = count < _RARE and _is_adverb_and_verb(core, right, jieba)
        return before_a_verb or _is_adjective_and_noun(core, right, tag, jieba)
    if not jieba.has_word(rest):
        return False
    if core[0] == core[1] and right:  # 淡淡一笑, but not 高高兴兴
        return right in "道说" or (len(right) > 1 and right[0] != right[1] and tag != "i")
    return right == "点" or (len(rest) > 1 and count < (_RARE if tag == "i" else _UNCOMMON))


def _is_noun(word: str, jieba: Dictionary) -> bool:
    return jieba.has_word(word) and jieba.tag(word, False)[0][1].startswith("n")


def _is_adverb_and_verb(core: str, verb: str, jieba: Dictionary) -> bool:
    """直发抖 and 轻咬, but not 沉醉在."""
    apart = core == "轻" if len(verb) == 1 else not jieba.has_word(core + verb[0])
    return apart and jieba.has_word(verb) and jieba.tag(verb, False)[0][1].startswith("v")


def _is_adjective_and_noun(core: str, noun: str, tag: str, jieba: Dictionary) -> bool:
    if len(noun) == 1:
        return (
            noun in THINGS and core in SIZES | COLOURS and jieba.suggest_freq(core + noun) < _COMMON
        )
    if core in SIZES and (
        noun[-1] in CREATURES or (noun[0] in THINGS and noun[1:] in "上下里边儿雨林")
    ):
        return True
    if tag in ("i", "nrt") or not _is_noun(noun, jieba):
        return False
    opening = core + noun[0]
    if jieba.has_word(opening) and jieba.suggest_freq(opening) > jieba.suggest_freq(noun):
        return False  # 高峰会 is 高峰 and 会
    if core in SIZES:
        return jieba.suggest_freq(core + noun) < _UNCOMMON
    return tag != "ns" and jieba.suggest_freq(core + noun) < _RARE
