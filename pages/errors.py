"""Error pages. Those for a broken request or a broken site touch neither the session nor the database."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from kabale.refusals import RefusalError


def error_page(request: HttpRequest | None, status: int, explanation: str) -> HttpResponse:
    headings = {
        400: _("That request made no sense to us"),
        401: _("Sign in first"),
        403: _("That is not allowed"),
        404: _("This page is not in the pack"),
        409: _("Not just now"),
        429: _("A little too fast"),
        500: _("We dropped the cards"),
        503: _("We are shuffling"),
    }
    context = {"status": status, "heading": headings.get(status, _("That did not work")), "explanation": explanation}
    return HttpResponse(render_to_string("site/error.html", context, request if status < 500 else None), status=status)


class RefusalPageMiddleware(MiddlewareMixin):
    """Shows a refusal that a page's service raised. The API answers its own."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RefusalError):
            return None
        if exception.status == 404:
            return page_not_found(request)
        response = error_page(request, exception.status, exception.message)
        if exception.retry_after is not None:
            response["Retry-After"] = str(exception.retry_after)
        return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return error_page(None, 400, _("The address or the form was malformed or too large. Go back and try again."))


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return error_page(request, 403, _("You have no access to this page. You may need to sign in as someone else."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    explanation = _("The form was out of date, or cookies are switched off. Go back, reload the page and try again.")
    return error_page(request, 403, explanation)


def page_not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return error_page(request, 404, _("The address may be mistyped, or the page is gone or is someone else’s."))


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(None, 500, _("The fault is ours. The moves that you have made are safe; try again in a moment."))
