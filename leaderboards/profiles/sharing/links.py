"""A result's link is signed, so it exists only once its player has asked for it, and needs no row."""

from base64 import urlsafe_b64encode
from uuid import UUID

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_decode

from games.models import Attempt
from kabale.refusals import not_found

_ID_BYTES = 16
_SIGNATURE_BYTES = 8


def token_for(attempt_id: UUID, key: str | bytes | None = None) -> str:
    signature = salted_hmac("shared result", attempt_id.bytes, key, algorithm="sha256").digest()[:_SIGNATURE_BYTES]
    return urlsafe_b64encode(attempt_id.bytes + signature).decode()


def shared_attempt(token: str) -> Attempt:
    try:
        attempt_id = UUID(bytes=urlsafe_base64_decode(token)[:_ID_BYTES])
    except ValueError:
        raise not_found() from None
    keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    if not any(constant_time_compare(token, token_for(attempt_id, key)) for key in keys):
        raise not_found()
    attempt = Attempt.objects.select_related("daily", "player").filter(pk=attempt_id).first()
    if attempt is None or attempt.player.is_erased:
        raise not_found()
    return attempt
