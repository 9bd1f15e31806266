"""The routes under /api/v1, and how their errors become refusals."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from accounts.api import API_AUTH
from games.engine.messages import InputError
from games.engine.playthrough import IllegalEntryError
from games.wording import indexes_of, say
from kabale.refusals import RefusalError, not_found

api = NinjaAPI(title="Kabale", version="1", urls_namespace="api", auth=API_AUTH, docs_url=None)
for app in (
    "accounts",
    "games",
    "learning",
    "leaderboards",
    "leaderboards.leagues",
    "leaderboards.profiles",
    "races",
    "races.tournaments",
    "bulletins",
    "bulletins.reminders",
):
    api.add_router("", f"{app}.api.router")


@api.exception_handler(RefusalError)
def refused(request: HttpRequest, error: RefusalError) -> HttpResponse:
    return error.response()


@api.exception_handler(InputError)
def refused_by_the_engine(request: HttpRequest, error: InputError) -> HttpResponse:
    return RefusalError(422, "invalid", say(error.message, indexes_of(request))).response()


@api.exception_handler(IllegalEntryError)
def against_the_rules(request: HttpRequest, error: IllegalEntryError) -> HttpResponse:
    return RefusalError(422, "illegal", say(error.message, indexes_of(request)), index=error.index).response()


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return not_found().response()


@api.exception_handler(AuthenticationError)
def unknown(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return RefusalError(401, "sign_in", _("Sign in first.")).response()


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return RefusalError(error.status_code, "unreadable", _("The request could not be read as JSON.")).response()


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    # After the place and the argument comes the body's field, then an index, a key or the name of a type.
    field = first["loc"][:3][-1]
    template = _("“%(field)s” is missing.") if first["type"] == "missing" else _("“%(field)s” cannot have that value.")
    index = first["loc"][-1] if isinstance(first["loc"][-1], int) else None
    return RefusalError(422, "invalid", template % {"field": field}, index=index).response()
