from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import introduce
from bulletins.reminders.push import public_key


@require_safe
def reminders(request: HttpRequest) -> HttpResponse:
    introduce(request)
    return render(request, "reminders/reminders.html", {"key": public_key(), "hours": range(24)})
