"""The secret key, the host names and what HTTPS adds. Outside production the site works over plain HTTP on a LAN."""

import secrets

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from config.settings.environment import DATA_DIR, PRODUCTION, keep_private, number, switch, text, words

_SHORTEST_KEY = 50
_KEY_FILE = DATA_DIR / "secret-key"
KABALE_RESTORED_KEYS_FILE = DATA_DIR / "restored-secret-keys"  # so that guests and sign-ins outlive a move


def _generated_key() -> str:
    with FileLock(DATA_DIR / "secret-key.lock"):
        if not (_KEY_FILE.exists() and _KEY_FILE.read_text().strip()):
            _KEY_FILE.touch(mode=0o600)
            _KEY_FILE.write_text(secrets.token_hex(32))
        return _KEY_FILE.read_text().strip()


def _refuse_unsafe_production() -> None:
    key, hosts, lacks = text("KABALE_SECRET_KEY"), words("KABALE_HOSTS"), []
    if len(key) < _SHORTEST_KEY or len(set(key)) < 5:
        lacks.append(f"KABALE_SECRET_KEY with {_SHORTEST_KEY} random characters or more (try: openssl rand -hex 32)")
    if not hosts or "*" in hosts:
        lacks.append("KABALE_HOSTS with the site's host names, such as kabale.example.org")
    if DEBUG:
        lacks.append("KABALE_DEBUG off")
    if lacks:
        raise ImproperlyConfigured(f"Production needs {', and '.join(lacks)}.")


DEBUG = switch("KABALE_DEBUG")
if PRODUCTION:
    _refuse_unsafe_production()
keep_private(_KEY_FILE, KABALE_RESTORED_KEYS_FILE)
KABALE_KEY_IS_GENERATED = not text("KABALE_SECRET_KEY")
SECRET_KEY = _generated_key() if KABALE_KEY_IS_GENERATED else text("KABALE_SECRET_KEY")
SECRET_KEY_FALLBACKS = words("KABALE_OLD_SECRET_KEYS")
if KABALE_RESTORED_KEYS_FILE.exists():
    SECRET_KEY_FALLBACKS += KABALE_RESTORED_KEYS_FILE.read_text().split()
ALLOWED_HOSTS = words("KABALE_HOSTS") or ["*"]
if wrong := next((host for host in ALLOWED_HOSTS if "/" in host or (":" in host and "[" not in host)), None):
    raise ImproperlyConfigured(f"KABALE_HOSTS takes names without a scheme or a port, not “{wrong}”.")

KABALE_PROXIES = number("KABALE_PROXIES", 1 if PRODUCTION else 0)
KABALE_RATE_LIMITS = switch("KABALE_RATE_LIMITS", default=True)
KABALE_MAX_SOCKETS = number("KABALE_MAX_SOCKETS", 10_000, least=1)
KABALE_METRICS_TOKEN = text("KABALE_METRICS_TOKEN")

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if KABALE_PROXIES else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = PRODUCTION
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if PRODUCTION else 0
# These ask for HSTS on subdomains and in browsers' preload lists. The rest of a club's domain is not ours to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain HTTP a browser ignores this header, and complains.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PRODUCTION else None
KABALE_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; "
    "form-action 'self'"
)
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
