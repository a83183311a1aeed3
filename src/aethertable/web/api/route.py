"""The declaration of an API route, which gives both its endpoint and its OpenAPI operation."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from inspect import iscoroutinefunction
from typing import Any, Literal, Self

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable.host.sessions import SeatSession
from aethertable.web.api.schemas import Schema
from aethertable.web.auth import Endpoint, require_same_site, seated, seated_or_watching
from aethertable.web.replies import json

TABLE = "/api/tables/{table}"


@dataclass
class ApiRoute:
    """A decorator that declares a route. The handler's docstring is the route's summary.

    A handler that only reads is a plain function of the request and the caller's session, and runs
    off the event loop. A handler that writes is a coroutine function of the request alone. It
    passes the token to the host, which checks the token as it commits. Either kind returns a
    `Response`, or a value to send as JSON.
    """

    method: Literal["GET", "POST", "DELETE"]
    path: str
    _: KW_ONLY
    reply: type | Schema | None = None
    """The reply's Struct or schema, if that is not the handler's return annotation."""
    status: int = 200
    media_type: str = "application/json"
    caller: Literal["anyone", "seat", "seat or watcher"] = "seat"
    in_path: Mapping[str, Schema] = field(default_factory=dict)
    """The schema of each path parameter that is not just any text."""
    query: Mapping[str, Schema] = field(default_factory=dict)
    headers: Mapping[str, Schema] = field(default_factory=dict)
    body: Schema | None = None
    """A JSON body's schema, or `BYTES` for a file."""

    def __call__(self, handler: Callable[..., Any]) -> Self:
        self.handler = handler
        self.summary = (handler.__doc__ or "").removesuffix(".")
        self.reply = self.reply or handler.__annotations__["return"]
        return self

    def to_starlette(self) -> Route:
        endpoint: Endpoint = self._await_handler
        if not iscoroutinefunction(self.handler):
            admit = seated_or_watching if self.caller == "seat or watcher" else seated
            endpoint = admit(self._call_handler)
        return Route(self.path, endpoint, methods=[self.method], name=self.handler.__name__)

    def _call_handler(self, request: Request, session: SeatSession) -> Response:
        return self._response(self.handler(request, session))

    async def _await_handler(self, request: Request) -> Response:
        if self.caller == "anyone" and self.method != "GET":
            require_same_site(request)
        return self._response(await self.handler(request))

    def _response(self, reply: object) -> Response:
        return reply if isinstance(reply, Response) else json(reply, self.status)
