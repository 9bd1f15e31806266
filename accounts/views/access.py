"""Who a page is for, and what they sent."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict

from accounts.models import Player
from accounts.visitors import current_account

View = Callable[..., HttpResponse]


def signed_in(request: HttpRequest) -> Player:
    account = current_account(request)
    if account is None:
        raise PermissionDenied
    return account


def staff_required(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not signed_in(request).is_staff:
            raise PermissionDenied
        return view(request, **kwargs)

    return login_required(checked)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
