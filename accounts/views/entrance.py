"""allauth's pages for signing up and in, which lead back to where the player was, such as a game."""

from functools import wraps
from urllib.parse import urlsplit

from allauth.account import views as allauth_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.views.access import View


def _leading_back(view: View) -> View:
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        referrer = request.headers.get("Referer", "")
        if "next" not in request.GET and url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
            page = urlsplit(referrer)._replace(scheme="", netloc="")
            if not page.path.startswith(("/accounts/", "//")):
                query = request.GET.copy()
                query["next"] = page.geturl()
                request.GET = query  # type: ignore[assignment]
        return view(request)

    return respond


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """allauth does not say which of its limits was passed, so this names the shortest window."""
    response = render(request, "429.html", status=429)
    response["Retry-After"] = "60"
    return response


sign_up = _leading_back(allauth_views.signup)
sign_in = _leading_back(allauth_views.login)
