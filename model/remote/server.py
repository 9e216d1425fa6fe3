"""Asking an OpenAI-compatible server, through the official client, in the way that it accepts."""

import os
import re
import socket
import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...files.certificates import system_trust
from ...files.errors import SynesthError
from ...files.json_values import parse_json
from .prompt import KEYS, Message
from .replies import Outcome, Reply, read_reply
from .settings import Dialect, Settings

# The client waits as long as Retry-After says, up to two minutes, or else ever longer.
RETRIES = 4
_CONNECT_SECONDS = 5
# A laptop's processor may take minutes over the first prompt.
_REPLY_SECONDS = 600
_SHORT_REPLY, _LONG_REPLY = 32, 8192
_KEPT_CHARACTERS = 300

_SCHEMA = {
    "type": "object",
    "properties": {"answer": {"type": "string", "enum": list(KEYS)}},
    "required": ["answer"],
    "additionalProperties": False,
}
# The parameters that we can do without, and how a server that rejects one names it.
_OPTIONAL = {
    "top_logprobs": "top_logprobs",
    "logprobs": "logprobs",
    "response_format": "response_format|schema|grammar",
    "temperature": "temperature",
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
}
# The client would add an organisation, a project and any other header that the environment names.
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}


class _RejectedError(Exception):
    """The fault may lie in the sentence, in a parameter, or in the server as a whole."""

    def __init__(self, status: int, said: str) -> None:
        self.status, self.said = status, said


class Server:
    """Several threads may ask at once. `trial` is a request that any working server can answer."""

    def __init__(self, settings: Settings, trial: list[Message]) -> None:
        import openai

        self.dialect, self._settings, self._trial = settings.dialect, settings, trial
        self._key, self._answered, self._trying = _key_of(settings), 0, threading.Lock()
        address = settings.address
        try:
            # The client would go on trying a server that is not there.
            socket.create_connection((address.host, address.port), _CONNECT_SECONDS).close()
        except (OSError, UnicodeError) as error:
            raise self._unreachable(error) from None
        # No redirect and no proxy: either would take the text to an address that was not agreed.
        transport = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=False,
            verify=system_trust(),
            event_hooks={"request": [self._set_headers]},
        )
        self._client = openai.OpenAI(
            base_url=address.url,
            api_key="none",
            http_client=transport,
            max_retries=RETRIES,
            timeout=openai.Timeout(_REPLY_SECONDS, connect=_CONNECT_SECONDS),
        )

    def close(self) -> None:
        self._client.close()

    def ask(self, messages: list[Message]) -> Reply:
        """Raises only for what would stop any sentence."""
        while True:
            dialect = self.dialect
            try:
                reply = self._request(messages, dialect)
            except _RejectedError as rejection:
                with self._trying:
                    if self.dialect == dialect:
                        self.try_out()
                if self.dialect == dialect:
                    outcome = Outcome.FAILED if rejection.status >= 500 else Outcome.REFUSED
                    return Reply(outcome, text=rejection.said)
                continue
            if not _needs_room(reply, dialect):
                return reply
            self.dialect = replace(self.dialect, reasons=True)

    def try_out(self) -> Reply:
        """Find the fewest parameters to leave out. A request that is rejected costs nothing."""
        dialect, blind = self.dialect, _blind_guesses(self.dialect)
        while True:
            try:
                reply = self._request(self._trial, dialect)
            except _RejectedError as rejection:
                used = [name for name in _OPTIONAL if name not in dialect.rejected]
                named = [name for name in used if re.search(_OPTIONAL[name], rejection.said)]
                if named:
                    dialect = replace(dialect, rejected=dialect.rejected | {named[0]})
                elif rejection.status in (400, 422) and (guess := next(blind, None)):
                    dialect = guess
                else:
                    raise self._unusable(rejection) from None
                continue
            if not _needs_room(reply, dialect):
                self.dialect = dialect
                return reply
            dialect = replace(dialect, reasons=True)

    def _request(self, messages: list[Message], dialect: Dialect) -> Reply:
        import openai

        body = {"model": self._settings.served_as, "messages": messages, **_parameters(dialect)}
        while True:
            answered = self._answered
            try:
                # As bytes: the client's own types take for granted what other servers leave out.
                content = self._client.post("/chat/completions", body=body, cast_to=bytes)
            except openai.APIStatusError as error:
                # While others get through, the server is only slowing us down.
                if error.status_code == 429 and self._answered > answered:
                    continue
                raise self._failure(error.status_code, error.body) from None
            except openai.APIConnectionError as error:
                raise self._unreachable(error.__cause__ or error) from None
            try:
                completion = parse_json(content)
                if not isinstance(completion["choices"], list):
                    raise TypeError
            except (ValueError, KeyError, TypeError):
                said = self._shown(content.decode(errors="replace"))
                raise _RejectedError(502, f"no chat completion: {said}") from None
            self._answered += 1
            reply = read_reply(completion)
            return replace(reply, text=self._shown(reply.text))

    def _set_headers(self, request: Any) -> None:
        """The key is added only here, so that the client can neither log it nor take another."""
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _shown(self, said: object) -> str:
        """A server may repeat the key, whole or with its middle starred out."""
        text = " ".join(str(said).encode(errors="replace").decode().split())
        if self._key:
            ends = "|".join(map(re.escape, (self._key[:8], self._key[-8:])))
            text = " ".join(
                "…" if re.search(rf"{ends}|\w\*\*\*", word) else word for word in text.split()
            )
        return text[:_KEPT_CHARACTERS]

    def _failure(self, status: int, body: Any) -> Exception:
        url, variable = self._settings.address.url, self._settings.key_env
        said = self._shown(body.get("message", body) if isinstance(body, dict) else body or "")
        if status == 401 and variable:
            return SynesthError(f"{url} does not accept the key in {variable}. Check that key.")
        if status == 401:
            return SynesthError(
                f"{url} needs a key. Put it in an environment variable, and run "
                f"`{self._settings.command} --key-env VARIABLE` with that variable's name."
            )
        if status == 429:
            return SynesthError(
                f"{url} takes no more requests for now ({said}). The answers so far are kept. "
                "Check your quota, or try later, or add the model again with a lower --parallel."
            )
        if 300 <= status < 400:
            return SynesthError(
                f"{url} redirects to another address, and no text is sent on. Look up the server's "
                "present address, and give that to `synesth-corpus model add`."
            )
        return _RejectedError(status, said)

    def _unusable(self, rejection: _RejectedError) -> SynesthError:
        settings = self._settings
        mend = (
            "Check that the server is well, and that this is its OpenAI-compatible address."
            if rejection.status >= 500
            else f"Check the address, which mostly ends in /v1, and that the server offers you a "
            f"model named {settings.served_as}."
        )
        return SynesthError(
            f"{settings.address.url} cannot answer ({rejection.status}: {rejection.said}). {mend}"
        )

    def _unreachable(self, error: BaseException) -> SynesthError:
        return SynesthError(
            f"No answer from {self._settings.address.origin} ({self._shown(error)}). Check that "
            "the server is running, and that it can be reached without a proxy."
        )


def _parameters(dialect: Dialect) -> dict[str, Any]:
    rejected = dialect.rejected
    schema = {"name": "answer", "strict": True, "schema": _SCHEMA}
    limit = "max_completion_tokens" if "max_tokens" in rejected else "max_tokens"
    wanted: dict[str, Any] = {
        "response_format": {"type": "json_schema", "json_schema": schema},
        "temperature": 0,
        limit: _LONG_REPLY if dialect.reasons else _SHORT_REPLY,
    }
    wanted = {name: value for name, value in wanted.items() if name not in rejected}
    if "logprobs" not in rejected:
        wanted |= {"logprobs": True, "top_logprobs": 5 if "top_logprobs" in rejected else 20}
    return wanted


def _needs_room(reply: Reply, dialect: Dialect) -> bool:
    """One that was cut off before it had said anything was thinking."""
    return reply.outcome is Outcome.TRUNCATED and not (reply.text or dialect.reasons)


def _blind_guesses(dialect: Dialect) -> Iterator[Dialect]:
    """For a server that does not say what it rejects: all but one parameter, and then fewer."""
    singly = [{"logprobs"}, {"response_format"}, {"temperature"}, {"max_tokens"}]
    for names in (*singly, {"logprobs", "response_format"}, set(_OPTIONAL)):
        if not names <= dialect.rejected:
            yield replace(dialect, rejected=dialect.rejected | names)


def _key_of(settings: Settings) -> str:
    if not settings.key_env:
        return ""
    key = os.environ.get(settings.key_env, "").strip()
    if not re.fullmatch(r"[!-~]+", key):
        fault = "holds a space or a character that no key has" if key else "is not set"
        raise SynesthError(
            f"{settings.name} takes its key from the environment variable {settings.key_env}, "
            f"which {fault}."
        )
    if key in settings.address.url and len(key) > 8:
        raise SynesthError("The address must not hold the key, since it is stored and shown.")
    return key
