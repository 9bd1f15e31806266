"""Every form acts once: a double tap or a reload gets the answer that the first request got, cookies and all.

The idempotency key is what the browser sent. Django masks the CSRF token anew for each page, so the same words on a
page that was drawn again are a new form. Only a form that wrote to the database is remembered.
"""

import base64
import hashlib
import json
import pickle
import time
from collections.abc import Callable, Mapping
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, UnreadablePostError
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.visitors import GUEST_COOKIE
from kabale.api import is_for_api
from kabale.refusals import too_busy
from kabale.request_slots import release_slot
from pages.errors import bad_request, error_page

ANSWER_SECONDS = 120
SENT_SECONDS = 30 * 24 * 3600  # a tab may be reloaded long after
LOCK_SECONDS = 60  # in case its process dies
PATIENCE_SECONDS = 20.0
_POLL_SECONDS = 0.05
_ALREADY_SENT = "kabale.already_sent"


class Submission:
    """A form from a browser with these cookies. The cache holds nothing that can be read without both."""

    def __init__(self, form: str, cookies: Mapping[str, str]) -> None:
        names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME, GUEST_COOKIE)
        browser = json.dumps([cookies.get(name, "") for name in names])
        name = _derive("name", browser + form).hex()
        self.lock, self.sent = f"form:lock:{name}", f"form:sent:{name}"
        # One answer for a browser: after another form, the same one again is meant, as in on, off and on.
        self._latest = f"form:answer:{_derive('browser', browser).hex()}"
        self._cipher = Fernet(base64.urlsafe_b64encode(_derive("cipher", browser + form)))

    def remember(self, response: HttpResponse) -> None:
        answer = pickle.dumps((response.status_code, dict(response.headers), response.cookies, response.content))
        cache.set(self._latest, self._cipher.encrypt(answer), ANSWER_SECONDS)
        if not response.has_header("Location"):  # after a redirect, a reload sends no form
            cache.set(self.sent, True, SENT_SECONDS)

    def answer(self) -> HttpResponse | None:
        try:
            status, headers, cookies, content = pickle.loads(self._cipher.decrypt(cache.get(self._latest, b"")))
        except InvalidToken:
            return None
        response = HttpResponse(content, status=status, headers=headers)
        response.cookies = cookies
        return response


class ActOnceMiddleware:
    """It stands outside the session and the CSRF check, whose cookies are part of an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or is_for_api(request):
            return self.get_response(request)
        try:
            token = request.POST.get("csrfmiddlewaretoken", "")
        except UnreadablePostError:
            return bad_request(request)
        if len(token) != CSRF_TOKEN_LENGTH:  # no page drew it
            return self.get_response(request)
        form = _fingerprint(request)
        submission = Submission(form, request.COOKIES)
        if not _acquire(submission.lock):
            response = error_page(None, 503, too_busy().message)
            response["Retry-After"] = "5"
            return response
        try:
            return submission.answer() or self._act(request, form, submission)
        finally:
            cache.delete(submission.lock)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """A reload that comes when the answer is gone. By now the request can take a message."""
        if not request.META.get(_ALREADY_SENT):
            return None
        messages.info(request, _("You had already sent that form, so it was not sent again."))
        return HttpResponseRedirect(request.get_full_path())

    def _act(self, request: HttpRequest, form: str, submission: Submission) -> HttpResponse:
        if cache.get(submission.sent):
            request.META[_ALREADY_SENT] = True
            return self.get_response(request)
        with connection.execute_wrapper(writes := _Writes()):
            response = self.get_response(request)
        if writes.seen and response.status_code < 400 and not response.streaming:
            submission.remember(response)
            # A second tap while the next page loads comes with the cookies that this answer sets.
            renewed = {name: cookie.value for name, cookie in response.cookies.items()}
            Submission(form, request.COOKIES | renewed).remember(response)
        return response


class _Writes:
    seen = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.seen = self.seen or sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *rest)


def _fingerprint(request: HttpRequest) -> str:
    """Of the fields, not the body, whose multipart boundary is new each time."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return json.dumps([request.get_full_path(), list(request.POST.lists()), files])


def _derive(purpose: str, value: str) -> bytes:
    return salted_hmac(f"hosting.act_once.{purpose}", value, algorithm="sha256").digest()


def _acquire(lock: str) -> bool:
    """Waits for the first of two taps, which another process may be answering."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not cache.add(lock, True, LOCK_SECONDS):
        if time.monotonic() > deadline:
            return False
        release_slot()
        time.sleep(_POLL_SECONDS)
    return True
