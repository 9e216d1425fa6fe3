"""Tagging the lexicon's words by their neighbours.

jieba gives a word one tag wherever it stands, and often a wrong one: to it, 香 and 美丽 are places.
Here each is an adjective, unless its neighbours show a conjunction, a country or part of a name.
"""

from collections.abc import Container, Iterator

from .phrase_splitting import CREATURES, DEGREE, SIZES, Dictionary, JiebaToken
from .regrouping import EDGE

# Common surnames that are seldom anything else.
_SURNAMES = frozenset(
    "李张刘陈杨赵吴徐孙朱郑谢宋邓冯蔡蒋吕姚廖邱侯邵郭萧彭潘袁苏卢魏赖洪阮范林江王许"
)
_SENSORY_SURNAMES = frozenset("黄高白方蓝温辛甘冷乌")
_NAME_OPENERS = _SURNAMES | _SENSORY_SURNAMES | {"小", "阿"}
_TITLES = {"先生", "小姐", "太太", "女士", "老师", "教授", "医师", "医生", "师傅", "老板", "经理", "主任",
           "同学", "姑娘", "某", "氏", "姓"}  # fmt: skip
_FUNCTION_WORDS = frozenset("的地得了着过是在有又也都就还要而和与及或很太最更真好越不没")
# jieba's tags for characters that are no word by themselves.
_BOUND = frozenset({"x", "g", "nr", "nrt"})
_COUNTRIES = frozenset("中英日欧苏法德俄韩台澳")
_BEFORE_A_COUNTRY = frozenset("对赴留旅驻访来在")
_PAUSES = frozenset("，。！？；,!?")
_REACH = 3
# So written, these are mostly other words: "to do", a surname, the pine, "side" and "next".
_OTHER_WORDS = frozenset("干沈松方明")


def retag(
    words: list[JiebaToken], text: str, lexicon: Container[str], jieba: Dictionary
) -> Iterator[JiebaToken]:
    """`text` is what the words spell, in the script in which it was written."""
    padded, start = [EDGE] * _REACH + words + [EDGE] * _REACH, 0
    for index, (word, tag) in enumerate(words):
        if word in lexicon:
            window = padded[index : index + 2 * _REACH + 1]
            is_other = text[start : start + len(word)] in _OTHER_WORDS and not _is_quality(window)
            tag = "nr" if is_other else _tag(window, jieba)
        yield word, tag
        start += len(word)


def _is_quality(window: list[JiebaToken]) -> bool:
    (before, tag), _, (after, _) = window[_REACH - 1 : _REACH + 2]
    if DEGREE.fullmatch(before) or before in ("又", "得", "变"):
        return after not in ("啥", "什么", "嘛", "吗")
    return (before, after) == ("是", "的") or (tag == "n" and (after in _PAUSES or after == "了"))


def _tag(window: list[JiebaToken], jieba: Dictionary) -> str:
    earlier, before, word, after, later = (word for word, _ in window[_REACH - 2 : _REACH + 3])
    if word == "和" and (after not in ("的", "地") or not before.isalpha()):
        return "a" if DEGREE.fullmatch(before) and after in _PAUSES else "cc"
    if DEGREE.fullmatch(before):
        return "a"
    if word == "美" and _is_america(earlier, before, after, later):
        return "ns"
    if (word in _SENSORY_SURNAMES and after in _TITLES) or (len(word) == 2 and before in _SURNAMES):
        return "nr"
    names = ("nrt", "nr", "ns", "nz") if word in _SENSORY_SURNAMES else ("nrt",)
    if len(word) == 1 and word not in SIZES and len(after) > 1 and window[_REACH + 1][1] in names:
        return "nr"  # 黄 东林, or the foreign name 乌 贝尔托
    return "nr" if len(word) == 1 and after not in CREATURES and _is_in_name(window, jieba) else "a"


def _is_america(earlier: str, before: str, after: str, later: str) -> bool:
    listed = earlier if before == "、" else before, later if after == "、" else after
    return not _COUNTRIES.isdisjoint(listed) or (before in _BEFORE_A_COUNTRY and after != "的")


def _is_in_name(window: list[JiebaToken], jieba: Dictionary) -> bool:
    """jieba's guess at unknown words takes 汤咸 for a name too, so its characters must agree."""
    first, last = _REACH, _REACH + 1
    while first and _is_loose(window[first - 1][0]):
        first -= 1
    while last < len(window) and _is_loose(window[last][0]):
        last += 1
    if last - first == 1:
        return False
    for guess, tag in jieba.tag("".join(word for word, _ in window[first:last]), True):
        if first + len(guess) > _REACH:
            others = [window[n] for n in range(first, first + len(guess)) if n != _REACH]
            return bool(others and tag.startswith("nr")) and (
                guess[0] in _NAME_OPENERS or any(tag in _BOUND for _, tag in others)
            )
        first += len(guess)
    return False


def _is_loose(word: str) -> bool:
    """A character that the dictionary joined to nothing."""
    return len(word) == 1 and word.isalpha() and word not in _FUNCTION_WORDS
