"""Saying no to a request, in words for a player."""

from collections.abc import Mapping
from typing import TypeVar
from uuid import UUID

from django.http import JsonResponse
from django.utils.translation import gettext as _

T = TypeVar("T")


class RefusalError(Exception):
    """Services raise it; the API answers with `response()`, and a page shows `message`."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        *,
        index: int | None = None,
        retry_after: int | None = None,
        beside: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.message = status, code, message
        self.index, self.retry_after, self.beside = index, retry_after, beside or {}

    def response(self) -> JsonResponse:
        error: dict[str, object] = {"code": self.code, "message": self.message}
        if self.index is not None:
            error["index"] = self.index
        headers = {} if self.retry_after is None else {"Retry-After": str(self.retry_after)}
        return JsonResponse({"error": error, **self.beside}, status=self.status, headers=headers)


def not_found() -> RefusalError:
    """The same answer for what does not exist and for what is someone else's."""
    return RefusalError(404, "not_found", _("There is nothing here."))


def or_404(found: T | None) -> T:
    if found is None:
        raise not_found()
    return found


def uuid_or_404(given: UUID | str) -> UUID:
    try:
        return given if isinstance(given, UUID) else UUID(given)
    except ValueError:
        raise not_found() from None


def bad_request(status: int = 400) -> RefusalError:
    return RefusalError(status, "bad_request", _("The request could not be accepted."))


def too_busy(retry_after: int = 2) -> RefusalError:
    return RefusalError(503, "busy", _("The site is busy. Try again in a moment."), retry_after=retry_after)
