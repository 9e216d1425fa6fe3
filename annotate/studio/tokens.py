"""Signing requests with either kind of Label Studio token."""

from collections.abc import Generator

import httpx


class TokenAuth(httpx.Auth):
    """A legacy token is sent as it is. A personal one buys access tokens that last minutes.

    The server's 401, and never our own clock, says when to buy the next: the two may disagree.
    """

    requires_response_body = True

    def __init__(self, url: str, token: str) -> None:
        self._exchange = f"{url}/api/token/refresh/"
        self._personal = token if "." in token else None
        self._header = f"Bearer {token}" if self._personal else f"Token {token}"

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        request.headers["Authorization"] = self._header
        response = yield request
        if response.status_code == 401 and self._personal:
            body = {"refresh": self._personal}
            exchange = yield httpx.Request(
                "POST", self._exchange, json=body, extensions=request.extensions
            )
            if exchange.is_success:
                self._header = request.headers["Authorization"] = (
                    f"Bearer {exchange.json()['access']}"
                )
                # A request that was refused has done nothing, so even an import can be repeated.
                yield request
