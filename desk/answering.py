"""What every page does with a request: asking for results, asking first, and starting a job."""

import time
from collections.abc import Callable
from datetime import date
from functools import partial
from math import inf
from typing import Any, ParamSpec, TypeVar

from flask import abort, current_app, g, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from ..files.errors import SynesthError
from ..workflows import Project, revision
from .jobs import Job, Work
from .results import Result
from .state import Desk
from .wording import t

P = ParamSpec("P")
T = TypeVar("T")
PATIENCE_SECONDS = 0.7
"""A page comes within this time, with whatever is ready."""
_RELOAD_SECONDS = 120


class NotYetError(Exception):
    """The page can show nothing without a result that is still being worked out."""


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def project() -> Project:
    return desk().project


def begin() -> None:
    """The revision is taken before anything is read, so that no result passes for a later one."""
    g.deadline, g.revision = time.monotonic() + PATIENCE_SECONDS, ""
    if request.endpoint not in ("static", "work.style"):
        g.revision = revision(project())


def need(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    # A reload waits. If the project keeps changing, a page that begins anew would never be in time.
    longer = _RELOAD_SECONDS if "Cache-Control" in request.headers else 0
    if not (result := _result(partial(function, *arguments, **named), longer=longer)).ready:
        raise NotYetError
    return result.value


def statistic(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> Result[T]:
    return _result(partial(function, *arguments, **named), in_worker=True)


def glance(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> Result[T]:
    """For what changes without the project's changing, such as whether a server is up."""
    return _result(partial(function, *arguments, **named), lifetime=3)


def _result(
    work: "partial[T]", in_worker: bool = False, lifetime: float = inf, longer: float = 0
) -> Result[T]:
    key = work.func, work.args, tuple(work.keywords.items())
    # "This week" moves on at midnight. A page that is being filled in keeps to what was begun for
    # it, and greys it if need be: a model that stores scores every second would never let it end.
    as_of = None if "X-Refill" in request.headers else (g.revision, date.today())
    future = desk().results.get(as_of, key, work, in_worker, lifetime)
    return Result(future, g.deadline + longer)


def ask_first(question: str, consequence: str, button: str, back: str) -> None:
    """Returns only once the lead has agreed. Until then the reply is a page that asks."""
    if "agreed" not in request.form:
        asked = {"question": question, "consequence": consequence, "button": button, "back": back}
        abort(make_response(render_template("confirm.html", **asked)))


def start(kind: str, work: Work, back: str, then: str | None = None, given: Any = ()) -> Response:
    """`given` tells one press from another where the form's fields do not, as with files."""
    press = request.path, tuple(request.form.items(multi=True)), given
    job = desk().jobs.start(press, Job(kind, back, then or back), work)
    job.ended.wait(max(0, g.deadline - time.monotonic()))
    return redirect(destination(job), 303)


def destination(job: Job) -> str:
    if not job.ended.is_set():
        return url_for("work.wait", number=job.number)
    page, _, place = (job.back if job.error else job.then).partition("#")
    return f"{page}{'&' if '?' in page else '?'}done={job.number}" + f"#{place}" * bool(place)


def number(name: str, default: int = 0) -> int:
    given = request.values.get(name, "").strip()
    if given and not (given.isdecimal() and len(given) < 10):
        raise SynesthError(t("{x} is not a whole number.", "{x} 不是整數。", x=given))
    return int(given) if given else default
