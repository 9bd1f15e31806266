"""Players and django-allauth, and what a club sets to make the site its own."""

import os

KABALE_SITE_NAME = os.environ.get("KABALE_SITE_NAME") or "Kabale"
KABALE_GAMES = os.environ.get("KABALE_GAMES", "").replace(",", " ").split()  # none named means all
LANGUAGE_CODE = os.environ.get("KABALE_LANGUAGE") or "en"

ACCOUNT_APPS = ["allauth", "allauth.account", "allauth.usersessions"]
ACCOUNT_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware", "accounts.device.device_middleware"]

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
LOGIN_REDIRECT_URL = "/"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
if os.environ.get("KABALE_RATE_LIMITS") == "off":
    ACCOUNT_RATE_LIMITS = False
KABALE_SIGNUP = os.environ.get("KABALE_SIGNUP") or "open"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
