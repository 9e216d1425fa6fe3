"""The two pages of a desk: Label Studio's labelling screen with our script, and the answers given."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from . import answers, queues, roles
from .conventions import own_control
from .wording import Wording

_ROWS = 100
_TYPES = {".js": "text/javascript", ".css": "text/css"}


def desk_page(request: Any, desk: Any, labelling_screen: Callable[[], Any]) -> Any:
    if "labeling" not in request.GET:
        response = _answer_list(request, desk)
    elif request.GET.urlencode() != "labeling=1":
        # Anything more would open one of Label Studio's other screens.
        response = redirect(roles.queue_url(desk))
    else:
        response = labelling_screen()
        ours = _render(request, desk, "guard_screen.html").encode()
        response.content = response.content.replace(b"<body>", b"<body>" + ours, 1)
    # The browser's Back must not show an answer that has been changed since.
    add_never_cache_headers(response)
    return response


def file(request: Any, name: str) -> Any:
    path = Path(__file__).with_name("data") / name
    if not path.is_file():
        raise Http404
    text = roles.wording_for(request.user)(path.read_text(encoding="utf-8"))
    response = HttpResponse(text, content_type=f"{_TYPES[path.suffix]}; charset=utf-8")
    response["Cache-Control"] = "no-cache"
    return response


def _answer_list(request: Any, desk: Any) -> Any:
    given = queues.own_answers(desk, request.user).select_related("task")
    wanted = request.GET.get("find", "").strip()
    rows = []
    for task_id, annotation in sorted(answers.standing(given, "task_id").items(), reverse=True):
        data, (choice, comment, further) = annotation.task.data, answers.said_in(annotation)
        row = {part: data.get(part, "") for part in ("left", "word", "right", "place")}
        chosen = {own_control(data): choice or "", **further}.items()
        said = (answers.captions(desk.label_config, name).get(alias, "") for name, alias in chosen)
        row |= {"answer": " · ".join(said), "comment": comment or ""}
        searched = "{left}{word}{right}\n{answer}\n{comment}\n{place}".format(**row)
        if wanted.casefold() in searched.casefold():
            rows.append(row | {"task": task_id})
    page = Paginator(rows, _ROWS).get_page(request.GET.get("page"))
    shown = {"page": page, "find": wanted, "scores": desk.expert_instruction}
    return HttpResponse(_render(request, desk, "guard_answers.html", **shown))


def _render(request: Any, desk: Any, template: str, **shown: Any) -> str:
    links = {"desk": desk.pk, "queue": roles.queue_url(desk), "list": roles.list_url(desk)}
    return Wording.of_screen(desk.label_config)(render_to_string(template, shown | links, request))
