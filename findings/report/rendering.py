"""Filling in the templates, in which users' text stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from ...annotate.agreement.tables import interval
from ...corpus.languages import Language
from ...files.display.formats import as_html, as_markdown, digits_needed, markdown_text
from ...files.display.wording import count, decimal, plain, share


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "data"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"cell": plain, "markdown": markdown_text, "counted": count}
    environment.filters |= {"as_html": lambda t: Markup(as_html(t)), "as_markdown": as_markdown}
    environment.filters |= {"decimal": decimal, "interval": interval, "digits": digits_needed}
    environment.filters["clipped"] = _clipped
    return environment.get_template(template).render(values, share=share)


def _clipped(context: str, language: Language) -> str:
    """As much of a word's context as an example has room for, in whole words."""
    room = 60 if language.spaced else 30
    if len(context) <= room:
        return context
    return (context[: room + 1].rsplit(" ", 1)[0] if language.spaced else context[:room]) + "…"
