"""The guidelines, beside what annotators will see of them."""

from flask import Blueprint, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from ...annotate.studio.guidelines_page import render
from ...files.errors import SynesthError
from ...workflows import Guidelines, save_guidelines, show_guidelines
from ..answering import need, project, start

pages = Blueprint("guidelines", __name__)


@pages.get("/team/guidelines")
def show() -> str:
    current = need(show_guidelines, project())
    return _editor(current, current.text)


@pages.post("/team/guidelines/preview")
def preview() -> str:
    return render(request.form["text"])


@pages.post("/team/guidelines")
def save() -> Response | tuple[str, int]:
    """Not as a job: if it is refused, the reply must still hold what was typed."""
    ours, text = project(), request.form["text"]
    try:
        saved = save_guidelines(ours, text, seen=request.form["seen"])
    except SynesthError as error:
        return _editor(show_guidelines(ours), text, error), 409
    return start("guidelines", lambda _: saved, url_for(".show"))


def _editor(current: Guidelines, text: str, error: SynesthError | None = None) -> str:
    # `render` takes no HTML from the text.
    shown = {"current": current, "text": text, "preview": Markup(render(text)), "error": error}
    return render_template("guidelines.html", **shown)
