"""What all pages share: the report's look, the jobs, and whether the project has changed."""

from flask import Blueprint, abort, g, redirect, render_template, request
from werkzeug import Response

from ...findings.report.figures import COLOURS
from ...findings.report.rendering import render
from ..answering import desk, destination
from ..jobs import Job

pages = Blueprint("work", __name__)


@pages.get("/report.css")
def style() -> Response:
    senses = "".join(f".{sense} {{ --sense: {colour}; }}\n" for sense, colour in COLOURS.items())
    return Response(render("report.css", widths=[]) + senses, mimetype="text/css")


@pages.get("/revision")
def revision() -> Response:
    return Response(g.revision, mimetype="text/plain")


@pages.get("/work")
def strip() -> str:
    return render_template("work.html")


@pages.get("/work/<int:number>")
def wait(number: int) -> Response | str:
    job = numbered(number)
    if job.ended.is_set():
        return redirect(destination(job))
    return render_template("job.html", job=job)


def numbered(number: int) -> Job:
    return desk().jobs.all[number] if number < len(desk().jobs.all) else abort(404)


def jobs_to_show() -> tuple[list[Job], list[Job]]:
    """Those that are running, and those that have ended and that no page has told of yet."""
    named, everything = request.args.getlist("done"), list(desk().jobs.all)
    running = [job for job in everything if not job.ended.is_set()]
    ended = [j for j in everything if (not j.told or str(j.number) in named) and j not in running]
    # A page that only fetches its missing figures throws the rest away.
    if request.endpoint == "work.strip" or "X-Refill" not in request.headers:
        for job in ended:
            job.told = True
    return running, ended
