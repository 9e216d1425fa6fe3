"""Label Studio's API, with each failure turned into its cause and its mend.

The SDK exchanges personal access tokens. The calls themselves are plain HTTP: the SDK retries an
import, which doubles tasks, and parses a listing several times more slowly than it arrives.
"""

import json
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from types import TracebackType
from typing import Any

import httpx

from ...corpus.errors import SynesthError

Json = dict[str, Any]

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
    return httpx.Client(
        base_url=url, timeout=_TIMEOUT, trust_env=httpx.URL(url).host not in _LOOPBACK
    )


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
        self._token = token
        self._session = new_session(url)

    def __enter__(self) -> "Studio":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._session.close()

    def call(self, method: str, path: str, body: object = None, **params: str | int) -> Any:
        response = self.send(
            lambda: self._session.request(
                method, path, json=body, params=params, headers=self._authorization()
            )
        )
        if response.status_code in (401, 403):
            raise self._wrong_token()
        if not response.is_success:
            raise self._refusal(response)
        if "date" in response.headers:
            self.clock = parsedate_to_datetime(response.headers["date"])
        try:
            return response.json() if response.status_code != 204 else None
        except ValueError:
            raise self._not_label_studio() from None

    def send(self, request: Callable[[], httpx.Response]) -> httpx.Response:
        try:
            return request()
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            mend = (
                "Start it with `synesth-corpus studio up`."
                if self.private
                else "Check that it is running, or give its address with `synesth-corpus studio connect`."
            )
            raise SynesthError(
                f"Cannot reach Label Studio at {self.url} ({error}). {mend}"
            ) from None
        except httpx.RequestError as error:
            raise SynesthError(
                f"The connection to Label Studio at {self.url} broke ({type(error).__name__}). "
                "Run the command again: nothing is lost or doubled."
            ) from None

    def check(self) -> None:
        """Fail unless the server is there and takes the token."""
        try:
            user = self.call("GET", "/api/current-user/whoami")
        except RefusedError as error:
            raise (self._not_label_studio() if error.status == 404 else error) from None
        if not isinstance(user, dict) or "email" not in user:
            raise self._not_label_studio()

    def user_ids(self) -> dict[str, int]:
        return {user["email"].lower(): user["id"] for user in self.call("GET", "/api/users/")}

    def project(self, project_id: int) -> Json | None:
        found: list[Json] = self.call("GET", "/api/projects/", ids=project_id, include=_PROJECT)[
            "results"
        ]
        return next((project for project in found if project["id"] == project_id), None)

    def projects(self) -> Iterator[Json]:
        for page in range(1, 10_000):
            listing = self.call("GET", "/api/projects/", page=page, page_size=100, include=_PROJECT)
            yield from listing["results"]
            if not listing["next"]:
                break

    def tasks(self, project_id: int, changed_since: str | None = None) -> list[Json]:
        """The project's tasks in the order they were added, each with all its annotations."""
        params: dict[str, str | int] = {
            "project": project_id,
            "fields": "all",
            "include": _TASK,
            "resolve_uri": "false",
            "page_size": _PAGE,
        }
        found: dict[int, Json] = {}
        while True:
            # Paging by id, not by page number: a deletion meanwhile then hides no other task.
            filters = [_filter("id", "Number", max(found, default=0))]
            filters += [_filter("updated_at", "Datetime", changed_since)] if changed_since else []
            query = {"filters": {"conjunction": "and", "items": filters}, "ordering": ["tasks:id"]}
            listing = self.call("GET", "/api/tasks/", query=json.dumps(query), **params)
            found.update((task["id"], task) for task in listing["tasks"])
            if len(listing["tasks"]) >= listing["total"] or not listing["tasks"]:
                return list(found.values())

    def _authorization(self) -> dict[str, str]:
        if "." not in self._token:
            return {"Authorization": f"Token {self._token}"}
        from label_studio_sdk.core.api_error import ApiError

        try:
            return dict(self._sdk.get_auth_headers())
        except ApiError as error:
            if error.status_code in (400, 401, 403):
                raise self._wrong_token() from None
            raise self._failed(error.status_code) from None
        except ValueError:  # the reply was a page, not JSON
            raise self._not_label_studio() from None

    @cached_property
    def _sdk(self) -> Any:
        from label_studio_sdk import LabelStudio

        return LabelStudio(base_url=self.url, api_key=self._token, httpx_client=self._session)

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

    def _failed(self, status: int | None) -> SynesthError:
        return SynesthError(
            f"Label Studio at {self.url} failed (HTTP {status}). "
            "Run the command again: nothing is lost or doubled."
        )

    def _refusal(self, response: httpx.Response) -> SynesthError:
        status = response.status_code
        if response.is_server_error or status == 429:
            return self._failed(status)
        if response.is_redirect:
            detail = (
                f"it redirects to {response.headers['location'].split('?')[0]}; connect to that"
            )
        elif status == 413:
            detail = "the round is too large for its proxy; raise the proxy's upload limit to 20 MB"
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
_PROJECT = (
    "id,created_at,description,label_config,sampling,maximum_annotations,"
    "show_collab_predictions,model_version,enable_empty_annotation"
)


def _filter(column: str, kind: str, above: object) -> Json:
    return {"filter": f"filter:tasks:{column}", "operator": "greater", "type": kind, "value": above}
