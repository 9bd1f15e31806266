"""Web Push: the site's key, which addresses it may send to, and one message."""

import json
import logging
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from enum import Enum, auto

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from bulletins.reminders.models import SigningKey, Subscription

TIMEOUT_SECONDS = 5
AUTH_BYTES = 16

logger = logging.getLogger(__name__)

# Chrome's, Firefox's, Safari's and Edge's. Any other address would let a visitor aim the server.
_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com|[a-z0-9-]+\.push\.apple\.com"
    r"|[a-z0-9-]+\.notify\.windows\.com)/[\w:/?=%+.~-]+",
    re.ASCII,
)


class Delivery(Enum):
    SENT = auto()  # or perhaps sent, when no answer came
    LATER = auto()
    GONE = auto()


def is_push_service(endpoint: str) -> bool:
    return bool(_SERVICES.fullmatch(endpoint))


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{p256dh}=="))
        return len(urlsafe_b64decode(f"{auth}==")) == AUTH_BYTES
    except ValueError:
        return False


def signing_key() -> Vapid:
    """Made when it is first asked for, which the worker does at its first start."""
    key = SigningKey.objects.first() or SigningKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})[0]
    vapid = Vapid.from_pem(key.pem.encode())
    vapid.conf["no-strict"] = True  # or it refuses to sign for a site whose name has no dot
    return vapid


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def public_key() -> str:
    point = signing_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(subscription: Subscription, key: Vapid, message: Mapping[str, str], good_for_seconds: int) -> Delivery:
    # Only the worker sends, and pywebpush brings all of aiohttp with it.
    from pywebpush import WebPushException, webpush

    device = {"endpoint": subscription.endpoint, "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth}}
    claims: dict[str, str | int] = {"sub": f"https://{subscription.site_host}"}
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            options = {"ttl": good_for_seconds, "timeout": TIMEOUT_SECONDS, "requests_session": session}
            webpush(device, json.dumps(message), key, claims, **options)
        except WebPushException as error:
            status = error.response.status_code if error.response is not None else 0
            if status in (404, 410):
                return Delivery.GONE
            logger.warning("A push service answered %d", status)
            return Delivery.LATER if status == 429 or status >= 500 else Delivery.SENT
        except requests.RequestException as error:
            logger.warning("A push service did not answer (%s)", type(error).__name__)  # the text has the address
    return Delivery.SENT
