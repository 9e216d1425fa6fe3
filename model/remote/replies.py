"""Reading a server's reply. One that is not plainly a single answer is no answer."""

import json
import math
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from unicodedata import normalize

from ...corpus.scheme import Answer, Probabilities, find_answer
from .prompt import KEYS

_THINKING = re.compile(r".*</think>|<think>.*", re.DOTALL)
_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_WORD = re.compile(r"not[ _]sensory|another[ _]word|\d\.\d|[^\s.,:()\"'*`。「」]+", re.IGNORECASE)


class Outcome(StrEnum):
    """These values are stored."""

    PROBABILITIES = "probabilities"
    BARE = "bare"
    """An answer with no probabilities."""
    UNREADABLE = "unreadable"
    REFUSED = "refused"
    TRUNCATED = "truncated"
    FAILED = "failed"
    """The server broke down on this sentence alone."""


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    probabilities: Probabilities | None = None
    text: str = ""
    """What it said, thinking aside."""
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    """These two are as the server counted them."""


def read_reply(completion: dict[str, Any]) -> Reply:
    """From the JSON of a chat completion, of which any part may be missing or of another shape."""
    choice = _at(completion, "choices", 0)
    content, ending = _at(choice, "message", "content"), _at(choice, "finish_reason")
    if isinstance(content, list):
        content = "".join(str(_at(part, "text") or "") for part in content)
    text = _THINKING.sub("", content).strip() if isinstance(content, str) else ""
    usage = (_at(completion, "usage", f"{part}_tokens") for part in ("prompt", "completion"))
    sent, received = (number if type(number) is int else None for number in usage)
    if (refusal := _at(choice, "message", "refusal")) or ending == "content_filter":
        return Reply(Outcome.REFUSED, None, str(refusal or text), sent, received)
    # Of a reply that was cut off, only a closed JSON object is known to be all that it meant.
    is_cut = ending == "length"
    if not (answer := _answer_in(text)) or (is_cut and not text.endswith("}")):
        outcome = Outcome.TRUNCATED if is_cut else Outcome.UNREADABLE
        return Reply(outcome, None, text, sent, received)
    if odds := _probabilities(_at(choice, "logprobs", "content"), answer, text):
        return Reply(Outcome.PROBABILITIES, odds, text, sent, received)
    return Reply(Outcome.BARE, {a: float(a is answer) for a in Answer}, text, sent, received)


def _answer_in(text: str) -> Answer | None:
    """The JSON that was asked for, or nothing but an answer's number, its name, or both."""
    text = _FENCE.sub("", normalize("NFKC", text)).strip()
    if text.startswith("{"):
        try:
            pairs = json.loads(text, object_pairs_hook=list)
        except (ValueError, RecursionError):
            return None
        text = " ".join(str(value) for key, value in pairs if key == "answer")
    named = {KEYS.get(word) or find_answer(word) for word in _WORD.findall(text)}
    return named.pop() if len(named) == 1 else None


def _probabilities(tokens: Any, answer: Answer, text: str) -> Probabilities | None:
    """From the alternatives to the token that gave the answer's number, scaled to add up to 1."""
    if [KEYS.get(digit) for digit in re.findall(r"\d", text)] != [answer]:
        return None
    try:
        # The last, since the model's thinking may come before it.
        token = [each for each in tokens if re.search(r"\d", each["token"])][-1]
        if _named_by(token["token"]) is not answer or not token["top_logprobs"]:
            return None
        logarithms = {each["token"]: each["logprob"] for each in [token, *token["top_logprobs"]]}
        odds = dict.fromkeys(Answer, 0.0)
        for spelling, logarithm in logarithms.items():
            if (named := _named_by(spelling)) and logarithm is not None:
                odds[named] += math.exp(logarithm)
    except (TypeError, KeyError, IndexError, OverflowError):
        return None
    if not (odds[answer] > 0 and math.isfinite(total := sum(odds.values()))):
        return None
    return {each: p / total for each, p in odds.items()}


def _named_by(token: str) -> Answer | None:
    return KEYS.get(re.sub(r"[\W_Ġ]", "", token))


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (TypeError, KeyError, IndexError):
        return None
    return value
