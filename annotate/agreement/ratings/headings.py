"""What the headings of a table of ratings say about its columns."""

import re
import unicodedata
from collections.abc import Sequence

from ....corpus.scheme import find_answer
from ....files.tables import heading

_SERIAL = "(?: ?(?:ids?|no|nr|number|idx|index|name|code|編號|编号|姓名|代號|代号))?"
_PERSON = (
    "annotator|rater|coder|worker|judge|label+er|reviewer|observer|assessor|evaluator|grader|tagger"
    "|participant|respondent|user|contributor|person|student|expert|voter"
    "|(?:[標标][注註記记]|[評评][分定審审]|[編编][碼码]|受[試试])[者員员人]"
)
_THING = (
    "item|unit|task|case|example|instance|sample|question|stimulus|occurrence|segment|utterance|hit"
    "|[項项]目|[題题]目"
)
_ROLES = {
    "item": rf"(?:{_THING}|subject)s?{_SERIAL}|(?:sentence|sent|text|句子) ?(?:id|no|number|[編编][號号])"
    r"|u?id|no|number|index|[編编序題题][號号]",
    "document": f"(?:doc|document)s?{_SERIAL}",
    "text": "text|sentence|句子|例句",
    "word": "word|[詞词]|感官[詞词]",
    "original": "original|original modality|原始感官",
    "annotator": rf"(?:{_PERSON})s?{_SERIAL}|name|姓名|(?:completed|created|annotated|rated|coded) ?by",
    "label": "(?:label|answer|rating|category|vote|code|annotation|response|choice|judge?ment|tag"
    "|value|score)s?|答案|[標标][籤签]|[標标][注註](?:[結结]果)?|[評评]分|[類类][別别]",
    "count": "n|count|freq|frequency|total|sum|(?:n|num|number of|total) ?(?:raters|votes|ratings)"
    "|[人票次總总][數数]|[合總总][計计]",
    "group": "(?:group|condition|cond|set|block|list|class|type|split|fold|session|level|difficulty"
    "|order|trial|version|topic|domain|corpus|length|age|sex|gender|year|weight|collection|layer"
    f"|feature|flags|position){_SERIAL}|[組组][別别]?|分[組组]|[條条]件|[類类]型|[難难]度",
    "note": r".*(?:\b(?:notes?|comments?|remarks?|memo|source|file|genre|context|round|batch|date|time"
    r"|seconds|confidence|trust|timestamp|duration|e ?mail|\w+ed at)\b"
    r"|[備备][註注]|[說说]明|[來来]源|日期|[時时][間间]).*",
    "id": r"#?|.*(?:\b(?:ids?|idx|no|nr|index|row|line|number|unnamed \d+)|[編编序题題][號号])",
}  # fmt: skip

# What an adjudicator, a model or a formula wrote would inflate agreement if taken for a person.
OUTCOME = re.compile(
    r"\b(gold(en)?|final|majority|consensus|decision|ruling|usage|truth|true|correct|expected|key"
    r"|reference|resolved|mode|mean|median|total|(dis)?agree\w*|(adjudicat|curat|predict|suggest)\w*)\b"
    r"|最終|最终|標準|标准|正解|正確|正确|多數|多数|共識|共识|裁決|裁决|一致|預測|预测"
    r"|^(model|system|auto|llm|模型)( (label|answer|output))?$"
)
ONE_PERSON = re.compile(rf"(?:{_PERSON}|rating|ann|r) ?(?:\d+|[甲乙丙丁])|(?:{_PERSON}) ?\w+")
IN_A_SERIES = re.compile(f"[a-z]|{ONE_PERSON.pattern}")
ONE_ITEM = re.compile(rf"(?:{_THING}|sentence|sent|text|u|q|句子?|[題题]) ?\d+|第 ?\d+ ?[題题句]")
SENTENCE = re.compile(r"(?s).*[。？！【].*")
TOTAL = re.compile("(grand )?totals?|sum|mean|average|all|[合總总][計计]")
_CATEGORY = re.compile(
    "yes|no|original|literal|metaphor\\w*|(non |not )?syna?esthetic|是|否|有|[無无]|非?通感"
)


def words(cell: str) -> str:
    """A heading with `GoldLabel` and `gold2` taken apart."""
    return heading(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", unicodedata.normalize("NFKC", cell)))


def role(cell: str) -> str | None:
    """Which of `_ROLES` a column with this heading usually plays. A survey's question plays none."""
    roles = (name for name, usual in _ROLES.items() if re.fullmatch(usual, words(cell) or cell))
    return None if SENTENCE.match(cell) else next(roles, None)


def is_category(cell: str) -> bool:
    return bool(find_answer(cell) or _CATEGORY.fullmatch(words(cell)))


def mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    fitting = [cell for cell in cells if pattern.fullmatch(cell) or pattern.fullmatch(words(cell))]
    return 2 * len(fitting) > len(cells)
