"""The desk's words. Each is written in English and Traditional Chinese side by side, so none is missing."""

import re

from flask import request
from markupsafe import Markup, escape

from ..annotate.sheets.copies import Held
from ..annotate.studio.annotations import Fault
from ..annotate.sync.briefs import Refusal
from ..corpus.decisions import FILE, LEAD
from ..corpus.scheme import CAPTIONS
from ..files.display import wording
from ..files.display.wording import Estimated, plain
from ..findings.rates.results import fine_percent

ENGLISH, CHINESE = "en", "zh-Hant"
LANGUAGE_KEY = "synesth.language"
_TERMS: dict[str, tuple[str, str]] = {
    **{answer: (answer.replace("-", " "), caption) for answer, caption in CAPTIONS.items()},
    "original": ("original", "本義"),
    "synesthetic": ("synesthetic", "通感"),
    "undecided": ("undecided", "尚無結論"),
    "unasked": ("not yet asked", "尚未派發"),
    "awaited": ("awaiting votes", "等待作答"),
    "disputed": ("disputed", "有爭議"),
    "decided": ("decided", "已有結論"),
    "attributive": ("attributive", "定語"),
    "predicative": ("predicative", "謂語"),
    "adverbial": ("adverbial", "狀語"),
    "complement": ("complement", "補語"),
    "zh": ("Mandarin", "華語"),
    "en": ("English", "英語"),
    "corpus": ("corpus", "語料"),
    "genre": ("genre", "文類"),
    "modality": ("original modality", "原始感官"),
    "dimension": ("dimension", "向度"),
    "word": ("word", "詞"),
    "target": ("target modality", "目標感官"),
    "annotator": ("annotator", "標注者"),
    "adjudicator": ("adjudicator", "裁決者"),
    "qualification": ("training", "練習"),
    "checks": ("hidden checks", "檢核題"),
    "above chance": ("above chance", "高於隨機水準"),
    "below chance": ("below chance", "低於隨機水準"),
    "open": ("chance cannot be ruled out", "無法排除隨機"),
    "no verdict": ("no verdict", "無法判定"),
    LEAD: ("you", "您"),
    FILE: ("an imported file", "匯入的檔案"),
    **{
        reason: (reason.value, chinese)
        for reason, chinese in {
            Held.OLDER: "來自較舊的活頁簿副本",
            Held.OTHER_COPY: "來自可能較舊或屬於別人的副本",
            Held.TAKEN_BACK: "該題已取消或已轉給別人",
            Refusal.STALE: "作答之後票已改變",
            Refusal.ALREADY_RULED: "該題已由別人裁決",
            Refusal.RETIRED: "退出之後才修改",
            Fault.WRONG_PERSON: "由別人作答",
            Fault.OVERWRITTEN: "被別人修改",
            Fault.UNKNOWN_VALUE: "不是可選的答案",
            Fault.FOREIGN_TASK: "題目與送出時不同",
        }.items()
    },
}
_TASKS = {
    "Extracting": "正在讀取語料",
    "Pulling": "正在取回答案",
    "Sending": "正在派發",
    "Scoring the pool": "模型正在評分",
    "Reading the likeliest": "模型正在細讀最可能的句子",
    "Predicting": "模型正在作答",
    "Loading the encoder": "正在載入語言模型",
    "Encoding": "模型正在閱讀句子",
    "Fitting": "正在訓練模型",
    "Installing Label Studio": "正在安裝 Label Studio（只需一次，約 1 GB）",
    "Preparing Label Studio": "正在準備 Label Studio（只需一次）",
    "Starting Label Studio": "正在啟動 Label Studio",
}


def language() -> str:
    return str(request.environ[LANGUAGE_KEY])


def t(english: str, chinese: str, /, **values: object) -> str:
    """The one in the page's language, with its {places} filled in."""
    text = chinese if language() == CHINESE else english
    return text.format_map({name: plain(value) for name, value in values.items()})


def term(key: str) -> str:
    return t(*_TERMS[key]) if key in _TERMS else key


def person(name: str) -> str:
    """Someone may be called by a word that is also a term."""
    return term(name) if name in (LEAD, FILE) else name


def counted(number: int, english: str, chinese: str) -> str:
    return f"{number:,} {chinese}" if language() == CHINESE else wording.count(number, english)


def task(name: str) -> str:
    chinese = next((_TASKS[start] for start in _TASKS if name.startswith(start)), "")
    return chinese if language() == CHINESE else name


def interval(found: Estimated, as_share: bool = False) -> str:
    if found.low is None or found.high is None:
        return ""
    shown = share if as_share else wording.decimal
    return t("{low} to {high}", "{low} 至 {high}", low=shown(found.low), high=shown(found.high))


def share(value: float | None) -> str:
    return wording.UNDEFINED if value is None else fine_percent(value)


def marked(sentence: str) -> Markup:
    """A text may have such brackets of its own, and then all are left as they are."""
    if sentence.count("【") != 1 or sentence.count("】") != 1:
        return escape(sentence)
    return escape(sentence).replace("【", Markup("<mark>")).replace("】", Markup("</mark>"))


def message(text: object) -> Markup:
    """A workflow's own words, with the commands in them set apart."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(str(text)))))
