"""A short way for moves, which are nearly all of the site's requests.

It takes a well-formed move from a browser that is plainly a player's, and calls the route's own function without the
middleware, the resolver and the API's framework between. Any other request goes the ordinary way, which words the
refusal. Cookies are renewed by the other routes.
"""

import json
import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import resolve

from accounts.visitors import recognise_browser
from config.api import api
from games.api.attempts import append_moves
from games.api.schemas import Append
from games.engine.messages import InputError
from kabale.refusals import RefusalError

_MOVES = re.compile(r"/api/v1/attempts/([0-9a-f-]{36})/moves")


class _CsrfCheck(CsrfViewMiddleware):
    def passes(self, request: HttpRequest) -> bool:
        return self.process_view(request, append_moves, (), {}) is None

    def _reject(self, request: HttpRequest, reason: str) -> str:
        """In place of a page, which the ordinary way will make."""
        return reason


def express_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    csrf, route = _CsrfCheck(get_response), resolve("/api/v1/attempts/id/moves")

    def respond(request: HttpRequest) -> HttpResponse:
        found = request.method == "POST" and _MOVES.fullmatch(request.path_info)
        if not (found and (body := _body_of(request)) and csrf.passes(request) and recognise_browser(request)):
            return get_response(request)
        request.get_host()  # refuses a name that is not ours
        request.resolver_match = route  # for the logs and the metrics
        try:
            response: HttpResponse = append_moves(request, found[1], body)
        except (RefusalError, InputError) as refusal:
            response = api.on_exception(request, refusal)
        response["Content-Length"] = len(response.content)
        return response

    return respond


def _body_of(request: HttpRequest) -> Append | None:
    try:
        return Append.model_validate(json.loads(request.body))
    except (ValueError, RecursionError):
        return None
