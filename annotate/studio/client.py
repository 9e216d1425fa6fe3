"""Label Studio's API, with each failure turned into its cause and its mend.

Projects, users and views go through the SDK, with its retries off: it would repeat a request that
timed out after it had committed. Tasks are plain HTTP, since the SDK parses a listing several times
more slowly than it arrives.
"""

import json
import re
import ssl
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any, TypeVar

import httpx

from ...corpus.causes import Cause
from ...files.certificates import system_trust
from ...files.errors import SynesthError
from .guard.conventions import REFUSAL_HEADER
from .tokens import TokenAuth

Json = dict[str, Any]
T = TypeVar("T")

_PAGE = 1000
# An import while people are labelling can take minutes.
_TIMEOUT = httpx.Timeout(600, connect=10)
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class RefusedError(SynesthError):
    """The server understood the request and said no."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def parse_url(text: str) -> str:
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        raise SynesthError("Give the server's address alone, like https://label.example.edu.")
    # People copy the address of the page they are on.
    path = re.sub(r"/(projects|user|organization)(/.*)?$", "", url.path)
    return str(url.copy_with(path=path, query=None, fragment=None)).rstrip("/")


def new_session(url: str) -> httpx.Client:
    """A proxy set for the campus network cannot reach this computer's own server."""
    is_remote = httpx.URL(url).host not in _LOOPBACK
    return httpx.Client(base_url=url, timeout=_TIMEOUT, trust_env=is_remote, verify=system_trust())


def _certificate_fault(error: BaseException | None) -> str | None:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error.verify_message if isinstance(error, ssl.SSLCertVerificationError) else None


class Studio:
    def __init__(self, url: str, token: str, private: bool = False) -> None:
        if not re.fullmatch(r"[\w.=-]+", token, re.ASCII):
            raise SynesthError(
                "That is not a token. Copy it from Account & Settings in Label Studio."
            )
        self.url = url
        self.private = private
        self.clock = datetime.now(UTC)
        """The server's time at its last reply."""
        self._session = new_session(url)
        self._session.auth = TokenAuth(url, token)
        self._session.event_hooks["response"].append(self._note)
        self._reply: httpx.Response

    def __enter__(self) -> "Studio":
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def call(self, method: str, path: str, body: object = None, **params: str | int) -> Any:
        def request() -> Any:
            response = self._session.request(method, path, json=body, params=params)
            return response.json() if response.raise_for_status().status_code != 204 else None

        return self._ask(request)

    def send(self, request: Callable[[], T]) -> T:
        try:
            return request()
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            if fault := _certificate_fault(error):
                raise SynesthError(
                    f"Label Studio at {self.url} answers, but this computer does not trust its "
                    f"certificate ({fault}). Tell whoever runs the server. If they use an authority "
                    "of their own, point SSL_CERT_FILE at its certificate."
                ) from None
            mend = (
                "Start it with `synesth-corpus studio up`."
                if self.private
                else "Check that it is running, or give its address with `synesth-corpus studio connect`."
            )
            raise SynesthError(
                f"Cannot reach Label Studio at {self.url} ({error}). {mend}",
                cause=Cause.SERVER_DOWN,
            ) from None
        except httpx.RequestError as error:
            raise SynesthError(
                f"The connection to Label Studio at {self.url} broke ({type(error).__name__}). "
                "Run the command again: nothing is lost or doubled."
            ) from None

    def check(self) -> None:
        """Fail unless the server is there and takes the token."""
        try:
            user = self._ask(lambda: self._sdk.users.whoami())
        except RefusedError as error:
            raise (self._not_label_studio() if error.status == 404 else error) from None
        if getattr(user, "email", None) is None:
            raise self._not_label_studio()

    def user_ids(self) -> dict[str, int]:
        return {user.email.lower(): user.id for user in self._ask(lambda: self._sdk.users.list())}

    def project(self, project_id: int) -> Json | None:
        return next((p for p in self.projects(ids=str(project_id)) if p["id"] == project_id), None)

    def projects(self, **filters: str) -> Iterator[Json]:
        """Narrowed by `ids` with commas between them, or by a part of the `title`."""
        wanted = filters | {"page_size": 100, "include": ",".join(_PROJECT)}
        for page in range(1, 10_000):
            listing = self._ask(lambda: self._sdk.projects.list(page=page, **wanted))  # noqa: B023
            yield from map(_project_fields, listing.items)
            if not listing.response.next:
                break

    def create_project(self, settings: Json) -> Json:
        return _project_fields(self._ask(lambda: self._sdk.projects.create(**settings)))

    def change_project(self, project_id: int, settings: Json) -> None:
        self._ask(lambda: self._sdk.projects.update(project_id, **settings))

    def views(self, project_id: int) -> dict[int, Json]:
        """The tabs of the project's task list, from left to right."""
        found = self._ask(lambda: self._sdk.views.list(project=project_id))
        return {view.id: view.data or {} for view in found}

    def create_view(self, project_id: int, view: Json) -> int:
        return int(self._ask(lambda: self._sdk.views.create(project=project_id, data=view)).id)

    def delete_view(self, view_id: int) -> None:
        self._ask(lambda: self._sdk.views.delete(str(view_id)))

    def order_views(self, project_id: int, view_ids: Sequence[int]) -> None:
        self._ask(lambda: self._sdk.views.update_order(project=project_id, ids=view_ids))

    def act(self, project_id: int, action: str, task_ids: Sequence[int], options: Json) -> None:
        """Run one of the task list's actions."""
        body = options | {"selectedItems": {"all": False, "included": task_ids}}
        self.call("POST", "/api/dm/actions/", body, id=action, project=project_id)

    def add_tasks(self, project_id: int, tasks: Sequence[Json]) -> None:
        reply = self.call("POST", f"/api/projects/{project_id}/import", tasks)
        if reply.get("task_count") != len(tasks):
            raise SynesthError(
                f"Label Studio at {self.url} did not confirm the {len(tasks):,} tasks that were "
                f"sent. Run `synesth-corpus studio connect {self.url}`, which checks its edition."
            )

    def change_task(self, task_id: int, data: Json) -> None:
        self.call("PATCH", f"/api/tasks/{task_id}/", {"data": data})

    def tasks(
        self, project_id: int, changed_since: str | None = None, having: str | None = None
    ) -> list[Json]:
        """The project's tasks in the order they were added, each with all its annotations.

        `having` names a counter that must be above zero.
        """
        filters = [_filter("updated_at", "greater", changed_since)] if changed_since else []
        filters += [_filter(having, "greater", 0)] if having else []
        found: dict[int, Json] = {}
        while True:
            # Paging by id, not by page number: a deletion meanwhile then hides no other task.
            after = _filter("id", "greater", max(found, default=0))
            listing = self._list_tasks(project_id, [after, *filters], _PAGE)
            found.update((task["id"], task) for task in listing["tasks"])
            if len(listing["tasks"]) >= listing["total"] or not listing["tasks"]:
                return list(found.values())

    def untouched_tasks(self, project_id: int, first: int) -> Json:
        """The `total` of those with no answer or skip, and the first few `tasks`."""
        filters = [_filter(f"{kind}_annotations", "equal", 0) for kind in ("total", "cancelled")]
        return self._list_tasks(project_id, filters, first)

    def _list_tasks(self, project_id: int, filters: list[Json], size: int) -> Json:
        query = {"filters": {"conjunction": "and", "items": filters}, "ordering": ["tasks:id"]}
        shape = {"fields": "all", "include": _TASK, "resolve_uri": "false"}
        listing: Json = self.call(
            "GET",
            "/api/tasks/",
            project=project_id,
            query=json.dumps(query),
            page_size=size,
            **shape,
        )
        return listing

    @cached_property
    def _sdk(self) -> Any:
        # The full client adds exports and label configs, which take three times as long to import.
        from label_studio_sdk.base_client import LabelStudioBase

        return LabelStudioBase(
            base_url=self.url,
            api_key="replaced by the session's",
            httpx_client=self._session,
            timeout=_TIMEOUT,
            max_retries=0,
        )

    def _ask(self, request: Callable[[], T]) -> T:
        """Make a request, through the SDK or not, and explain a failure by the reply itself."""
        from label_studio_sdk.core.api_error import ApiError
        from label_studio_sdk.core.parse_error import ParsingError

        try:
            return self.send(request)
        except (ApiError, ParsingError, httpx.HTTPStatusError, json.JSONDecodeError):
            response = self._reply
        if response.headers.get(REFUSAL_HEADER) == "NOT_A_LEAD":
            raise SynesthError(
                f"The guard at {self.url} does not know that token's account as a lead. Have its "
                "login added to SYNESTH_LEADS on the server."
            )
        if response.status_code in (401, 403):
            raise self._wrong_token()
        raise self._not_label_studio() if response.is_success else self._refusal(response)

    def _note(self, response: httpx.Response) -> None:
        self._reply = response
        if response.is_success and "date" in response.headers:
            self.clock = parsedate_to_datetime(response.headers["date"])

    def _wrong_token(self) -> SynesthError:
        mend = (
            "Another server may have taken its port: run `synesth-corpus studio up`."
            if self.private
            else "It may be mistyped, expired, or of a kind that the server has turned off. Copy a "
            f"new one from Account & Settings, and run `synesth-corpus studio connect {self.url}`."
        )
        return SynesthError(f"Label Studio at {self.url} refused the token. {mend}")

    def _not_label_studio(self) -> SynesthError:
        return SynesthError(f"{self.url} did not answer as Label Studio does. Check the address.")

    def _refusal(self, response: httpx.Response) -> SynesthError:
        status = response.status_code
        if response.is_server_error or status == 429:
            return SynesthError(
                f"Label Studio at {self.url} failed (HTTP {status}). "
                "Run the command again: nothing is lost or doubled."
            )
        if response.is_redirect:
            detail = (
                f"it redirects to {response.headers['location'].split('?')[0]}; connect to that"
            )
        elif status == 413:
            detail = "it is too large for the proxy; raise the proxy's upload limit to 20 MB"
        else:
            detail = (
                response.text[:400] if "json" in response.headers.get("content-type", "") else ""
            )
        request = f"{response.request.method} {response.request.url.path}"
        return RefusedError(
            f"Label Studio at {self.url} refused {request} ({status}): {detail}", status
        )


# The server applies this list to each annotation's fields too.
_TASK = (
    "id,data,annotations,draft_exists,updated_at,"
    "result,completed_by,created_at,updated_by,was_cancelled,lead_time"
)
_PROJECT = ("id", "created_at", "description", "label_config", "sampling", "maximum_annotations",
            "show_collab_predictions", "show_skip_button", "enable_empty_annotation",
            "expert_instruction")  # fmt: skip


def _project_fields(project: Any) -> Json:
    return {name: getattr(project, name, None) for name in _PROJECT}


def _filter(column: str, operator: str, value: int | str) -> Json:
    kind = "Number" if isinstance(value, int) else "Datetime"
    return {"filter": f"filter:tasks:{column}", "operator": operator, "type": kind, "value": value}
