"""Stands before the whole server, so that without the join code nothing at all is served."""

import hmac
import time
from collections import deque
from urllib.parse import urlencode

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from sentiment_core.files import ASSETS
from sentiment_core.sharing.invitation import CODE_PARAMETER, bare_code
from sentiment_core.sharing.owner import LINK_PARAMETER, cookie_name, matches, owner_token
from sentiment_core.sharing.visitors import KEPT_HOURS
from sentiment_core.workspace import Workspace

_MINUTE, _GUESSES_EACH, _GUESSES_IN_ALL = 60, 8, 120


class Gate:
    def __init__(self, app: ASGIApp, host: Workspace, code: str) -> None:
        self._app, self._code, self._token = app, bare_code(code), owner_token(host)
        self._cookie = cookie_name(host, "pass")
        self._owner_cookie = cookie_name(host, "owner")
        self._pass = hmac.new(self._token.encode(), self._code.encode(), "sha256").hexdigest()
        self._wrong: deque[tuple[float, str]] = deque()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._has_joined(asking := HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await self._answer(asking)(scope, receive, send)

    def _has_joined(self, asking: HTTPConnection) -> bool:
        cookies = asking.cookies
        is_owner = matches(cookies.get(self._owner_cookie), self._token)
        return is_owner or matches(cookies.get(self._cookie), self._pass)

    def _answer(self, asking: HTTPConnection) -> Response:
        asked, address = asking.query_params, asking.client.host if asking.client else ""
        if matches(asked.get(LINK_PARAMETER), self._token):
            return self._let_in(asking)
        if CODE_PARAMETER not in asked:
            return _form("", 401)
        # While guesses are refused, so is the right code, or guessing would still pay.
        if self._has_guessed_too_often(address):
            return _form("Too many wrong codes. Wait a minute, then try again.", 429)
        if matches(bare_code(asked[CODE_PARAMETER]), self._code):
            return self._let_in(asking)
        self._wrong.append((time.monotonic(), address))
        return _form("That is not the code. Look at the host's screen, and try again.", 401)

    def _has_guessed_too_often(self, address: str) -> bool:
        while self._wrong and time.monotonic() - self._wrong[0][0] > _MINUTE:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        return own >= _GUESSES_EACH or len(self._wrong) >= _GUESSES_IN_ALL

    def _let_in(self, asking: HTTPConnection) -> Response:
        rest = {
            name: value for name, value in asking.query_params.items() if name != CODE_PARAMETER
        }
        page = asking.url.path.strip("/")
        response = RedirectResponse(f"/{page * page.isalpha()}?{urlencode(rest)}".rstrip("?"), 303)
        secure = asking.url.scheme == "https"
        response.set_cookie(
            self._cookie, self._pass, KEPT_HOURS * 3600, httponly=True, secure=secure
        )
        return response


def _form(problem: str, status: int) -> Response:
    page = (ASSETS / "join.html").read_text(encoding="utf-8").replace("{problem}", problem)
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})
