"""Filling in the templates, in which users' text stays text."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from .tables import decimal, interval, percent, share


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "data"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"cell": _cell, "markdown": _markdown, "counted": _counted}
    environment.filters |= {"decimal": decimal, "interval": interval, "percent": percent}
    return environment.get_template(template).render(values, share=share)


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _markdown(value: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#$~]", r"\\\g<0>", " ".join(_cell(value).split()))
