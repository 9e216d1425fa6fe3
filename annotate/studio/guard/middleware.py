"""Refuses every request but a lead's, save those that answering one's own tasks needs.

Routes go by the names that Django has resolved, so no spelling of a path gets round them, and a
route that a later Label Studio adds is closed.
"""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from tasks.models import Annotation, Task

from . import answers, pages, roles
from .refusals import Refusal

_PUBLIC = {
    "user-login", "user-signup", "logout", "health", "version", "jwt_auth:token_refresh",
    "core.utils.static_serve.serve", "core.views.serve_file", "guard-file",
}  # fmt: skip
_HOME = {("GET", "main"), ("GET", "projects:project-index")}
_WHO_AM_I = ("GET", "current-user-whoami")
_PAGE = ("GET", "data_manager:project-data")
_NEW_ANSWER = ("POST", "tasks:api:task-annotations")
_CORRECTION = ("PATCH", "tasks:api-annotations:annotation-detail")
_ITEM = ("GET", "guard-item")
_FROM_OUR_SCREEN = "X-Synesth-Screen"
# Label Studio's editor does not start without these.
_DESCRIPTIONS = {
    ("GET", "projects:api:project-detail"),
    ("GET", "data_manager:dm-project"),
    ("GET", "data_manager:dm-columns"),
}


class Guard:
    def __init__(self, get_response: Callable[[Any], Any]) -> None:
        self._get_response = get_response

    def __call__(self, request: Any) -> Any:
        response = self._get_response(request)
        if request.method == "GET" and "text/html" not in request.headers.get("Accept", ""):
            # The whole session is in its cookie, which Label Studio renews with every reply. A late
            # one to what a browser fetches in the background would undo a logout or a login.
            request.session.modified = False
        route = request.resolver_match
        if route and route.view_name == "user-login":
            if response.status_code == 302:
                _land_on_own_queue(request.user, response)
            else:
                # Label Studio's own view renders our template.
                response.content = roles.wording_for(request.user)(response.content.decode())
        return response

    def process_view(self, request: Any, view: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        """A reply takes the place of the view's, and None lets the request through."""
        name, user = request.resolver_match.view_name, request.user
        if name in _PUBLIC:
            return None
        try:
            # Label Studio itself reads a legacy token only later, inside the view.
            legacy = TokenAuthentication().authenticate(request)
        except AuthenticationFailed:
            return Refusal.LOGGED_OUT.reply(request)
        if legacy or getattr(request, "is_jwt", False):
            # Some views go by the token and others by the session, so each must be a lead's.
            users = [
                each for each in (user, legacy and legacy[0]) if each and each.is_authenticated
            ]
            return None if all(map(roles.is_lead, users)) else Refusal.NOT_A_LEAD.reply(request)
        if not user.is_authenticated:
            if request.path_info.startswith("/api/"):
                return Refusal.LOGGED_OUT.reply(request)
            return redirect_to_login(request.get_full_path(), reverse("user-login"))

        route, desks = (request.method, name), list(roles.desks_of(user))
        number = _project_named(route, request, kwargs)
        if desk := next((each for each in desks if str(each.pk) == number), None):
            if route == _PAGE:
                return pages.desk_page(request, desk, lambda: view(request, *args, **kwargs))
            # Label Studio takes orders from the query too, such as to expand related records.
            if route != _ITEM:
                request.GET = QueryDict(f"project={desk.pk}")
            if route in (_NEW_ANSWER, _CORRECTION):
                return answers.admit(request, desk, _task_named(route, kwargs).get())
            return None
        is_lead = roles.is_lead(user)
        # A lead who logs in on an annotator's computer also takes over the tab left open there.
        if is_lead and _FROM_OUR_SCREEN not in request.headers:
            return None
        if not (desks or is_lead):
            return Refusal.NO_DESK.reply(request)
        if route == _WHO_AM_I:
            return None
        if route in _HOME and desks:
            return redirect(roles.queue_url(desks[0]))
        is_gone = number is None and route in (_NEW_ANSWER, _CORRECTION)
        return (Refusal.GONE if is_gone else Refusal.NOT_YOURS).reply(request)


def _project_named(route: tuple[str, str], request: Any, kwargs: dict[str, Any]) -> str | None:
    """The project that the request is about, on those routes that its owner may take."""
    if route in (_PAGE, _ITEM, *_DESCRIPTIONS):
        return str(kwargs.get("pk", request.GET.get("project")))
    if route not in (_NEW_ANSWER, _CORRECTION):
        return None
    number = _task_named(route, kwargs).values_list("project", flat=True).first()
    if route == _CORRECTION and number:
        own = Annotation.objects.filter(pk=kwargs["pk"], completed_by=request.user)
        return str(number) if own.exists() else "someone else's"
    return str(number) if number else None


def _task_named(route: tuple[str, str], kwargs: dict[str, Any]) -> Any:
    return Task.objects.filter(**{"pk" if route == _NEW_ANSWER else "annotations": kwargs["pk"]})


def _land_on_own_queue(user: Any, response: Any) -> None:
    """Whichever link brought them to the login page."""
    if user.is_authenticated and not roles.is_lead(user):
        own = map(roles.list_url, roles.desks_of(user))
        if not response["Location"].startswith(tuple(own)):
            response["Location"] = reverse("main")
