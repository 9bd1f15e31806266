"""Players and django-allauth, their mail, and what a club sets to make the site its own."""

from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import address, choice, number, switch, text, words
from games.engine.catalog import GAMES

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def _games() -> list[str]:
    named = words("KABALE_GAMES")
    if unknown := next((game for game in named if game not in GAMES), None):
        raise ImproperlyConfigured(f"KABALE_GAMES takes some of {', '.join(GAMES)}, not “{unknown}”.")
    return named


def openid_providers() -> list[dict[str, Any]]:
    issuer = address("KABALE_OIDC_ISSUER", "https", "http")
    if not issuer.hostname:
        return []
    if not text("KABALE_OIDC_CLIENT_ID"):
        raise ImproperlyConfigured("KABALE_OIDC_ISSUER needs KABALE_OIDC_CLIENT_ID.")
    provider = {
        "provider_id": "sso",
        "name": text("KABALE_OIDC_NAME") or issuer.hostname,
        "client_id": text("KABALE_OIDC_CLIENT_ID"),
        "secret": text("KABALE_OIDC_SECRET"),
        "settings": {"server_url": issuer.geturl().rstrip("/"), "oauth_pkce_enabled": True},
    }
    return [provider]


KABALE_SITE_NAME = text("KABALE_SITE_NAME", "Kabale")
KABALE_SITE_URL = address("KABALE_SITE_URL", "https", "http").geturl().rstrip("/")
KABALE_CONTACT = text("KABALE_CONTACT")
KABALE_GAMES = _games()  # none named means all
KABALE_PAST_DEALS = number("KABALE_PAST_DEALS", 30)
KABALE_PUZZLES = number("KABALE_PUZZLES", 500)
KABALE_SIGNUP = choice("KABALE_SIGNUP", "open", "invite")
LANGUAGE_CODE = choice("KABALE_LANGUAGE", "en", "da")

_mail = address("KABALE_MAIL_URL", *_MAIL_PORTS)
EMAIL_HOST = _mail.hostname or ""  # none means that the site sends no mail
EMAIL_PORT = _mail.port or _MAIL_PORTS.get(_mail.scheme, 25)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_mail.username or ""), unquote(_mail.password or "")
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = text("KABALE_MAIL_FROM") or (
    EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else f"kabale@{urlsplit(KABALE_SITE_URL).hostname or 'localhost'}"
)

ACCOUNT_APPS = [
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "allauth.usersessions",
]
ACCOUNT_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "accounts.device.DeviceMiddleware",
    "accounts.members_only.MembersOnlyMiddleware",
]

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
PASSWORD_HASHERS = ["accounts.backends.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_UNIQUE_EMAIL = False  # a family may share one
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_TIMEOUT = 300
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}  # not a mailed code, since the site may send no mail
ACCOUNT_SESSION_REMEMBER = True

MFA_ADAPTER = "accounts.adapters.SecondFactorAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.forms.AuthenticatorAppForm",
    "add_webauthn": "accounts.forms.PasskeyForm",
    "edit_webauthn": "accounts.forms.RenamePasskeyForm",
}
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True  # an address is optional, and claims nothing until it is confirmed
MFA_TOTP_TOLERANCE = 1

SOCIALACCOUNT_AUTO_SIGNUP = False  # everybody chooses the name that the boards will show
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.ProviderSignUpForm"}
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": openid_providers()}}

# Limits by address leave room for several school classes. Those by name or e-mail address (`key`) stop guessing.
SIGN_IN_LIMITS = {
    "signup": "200/m/ip,1000/h/ip",
    "login": "300/m/ip",
    "login_failed": "100/m/ip,10/10m/key",
    "reset_password": "60/m/ip,300/h/ip,5/h/key",
    "reset_password_from_key": "100/m/ip",
    "manage_email": "10/m/user,30/d/user",
    "confirm_email": None,  # the adapter counts these
}
_limited = switch("KABALE_RATE_LIMITS", default=True)
ACCOUNT_RATE_LIMITS = _limited and SIGN_IN_LIMITS
MFA_RATE_LIMITS = _limited and {"webauthn_login": "300/m/ip"}
