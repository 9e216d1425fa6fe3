"""The pages put together, and what is shown when one cannot be."""

import secrets
from pathlib import Path

from flask import Flask, render_template
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from ..annotate.sheets.copies import Held
from ..corpus.causes import Cause
from ..corpus.decisions import LEAD
from ..files.display.wording import decimal, plain
from ..files.errors import ChangedError, SynesthError
from ..workflows import Answer, Construction, Modality, NothingReadError, Usage
from . import answering, refusals, wording
from .pages import concordance, findings, guidelines, review, team, today, work
from .plots import Axis
from .state import Desk


def create_app(desk: Desk) -> Flask:
    # Flask fails to work out an instance path, which goes unused, in an editable install.
    here = str(Path(__file__).parent)
    app = Flask(
        __package__, template_folder="data", static_folder="data/static", instance_path=here
    )
    app.extensions["desk"] = desk
    # A folder may have thousands of texts, and guidelines in Chinese take nine bytes a character.
    app.config.update(MAX_FORM_PARTS=100_000, MAX_FORM_MEMORY_SIZE=2_000_000)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= {"plain": plain, "decimal": decimal}
    for name in ("term", "person", "task", "interval", "share", "marked", "message"):
        app.jinja_env.filters[name] = getattr(wording, name)
    app.jinja_env.filters["refusal"] = refusals.refusal
    app.jinja_env.tests["nothing_read"] = lambda error: isinstance(error, NothingReadError)
    app.jinja_env.tests["out_of_date"] = lambda error: isinstance(error, ChangedError)
    app.jinja_env.globals.update(
        t=wording.t,
        counted=wording.counted,
        language=wording.language,
        ticket=secrets.token_hex,
        jobs_to_show=work.jobs_to_show,
        project_name=desk.project.folder.resolve().name,
        in_words=refusals.in_words,
        Axis=Axis,
        Cause=Cause,
        Path=Path,
        ANSWERS=list(Answer),
        MODALITIES=list(Modality),
        USAGES=list(Usage),
        CONSTRUCTIONS=list(Construction),
        TAKEN_BACK=Held.TAKEN_BACK,
        LEAD=LEAD,
    )
    app.before_request(answering.begin)
    for page in (today, review, concordance, team, guidelines, findings, work):
        app.register_blueprint(page.pages)
    app.register_error_handler(answering.NotYetError, lambda _: render_template("waiting.html"))
    for kind in (SynesthError, OSError, HTTPException):
        app.register_error_handler(kind, _trouble)
    return app


def _trouble(error: Exception) -> tuple[str, int]:
    status = (error.code or 500) if isinstance(error, HTTPException) else 400
    cause = getattr(error, "original_exception", None) or error
    return render_template("trouble.html", error=cause, status=status), status
