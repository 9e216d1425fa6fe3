"""What annotators see: the labelling screen, and the task that fills it."""

from pathlib import Path
from string import Template
from typing import Any
from xml.sax.saxutils import quoteattr

from ...corpus.scheme import CAPTIONS, Answer
from ...db.annotators import Role
from ...db.rounds import Question

# One name for every model, since a project pre-fills from a single one. Which model it really
# was is stored with the item.
MODEL_VERSION = "suggestion"

_DATA = Path(__file__).with_name("data")
_VOTES = '<View className="votes"><Text name="votes" value="$votes"/></View>'


def default_guidelines() -> str:
    return (_DATA / "guidelines.md").read_text(encoding="utf-8")


def caption(answer: Answer) -> str:
    return f"{CAPTIONS[answer]} {answer.replace('-', ' ').capitalize()}"


def label_config(role: Role, guidelines: str) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    page = markdown.disable("image").render(guidelines)
    # Label Studio reads `$name` as a task's field, and a blank line as the end of the HTML.
    page = page.replace("$", "&#36;").replace("\n", "&#10;")
    choices = (
        f'<Choice value="{caption(answer)}" alias="{answer}" hotkey="{key}"/>'
        for key, answer in enumerate(Answer, 1)
    )
    template = Template((_DATA / "screen.xml").read_text(encoding="utf-8"))
    return template.substitute(
        choices="".join(choices),
        guidelines=quoteattr(f"<div>{page}</div>"),
        votes=_VOTES if role is Role.ADJUDICATOR else "",
    ).strip()


def result_for(answer: str) -> list[dict[str, Any]]:
    """An answer as Label Studio writes one."""
    value = {"choices": [answer]}
    return [{"from_name": "answer", "to_name": "word", "type": "choices", "value": value}]


def sentence_fields(question: Question) -> dict[str, str]:
    text, start, end = question.text, question.start, question.end
    return {"left": text[:start], "word": text[start:end], "right": text[end:]}


def task_for(question: Question, owner_key: str, votes: str | None) -> dict[str, Any]:
    """The Data Manager shows all of `data`, so it holds no hint of a model or a known answer."""
    data = sentence_fields(question) | {"before": question.before, "after": question.after}
    data |= {"item": question.key, "owner": owner_key}
    if votes is not None:
        return {"data": data | {"votes": votes}}
    if question.suggestion is None:
        return {"data": data}
    prediction = {"model_version": MODEL_VERSION, "result": result_for(question.suggestion)}
    return {"data": data, "predictions": [prediction]}
