"""Players and django-allauth, and what a club sets to make the site its own."""

import os

KABALE_SITE_NAME = os.environ.get("KABALE_SITE_NAME") or "Kabale"
KABALE_GAMES = os.environ.get("KABALE_GAMES", "").replace(",", " ").split()  # none named means all
LANGUAGE_CODE = os.environ.get("KABALE_LANGUAGE") or "en"

ACCOUNT_APPS = ["allauth", "allauth.account"]
ACCOUNT_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware", "accounts.visitors.guest_cookie_middleware"]

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_REDIRECT_URL = "/"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
if os.environ.get("KABALE_RATE_LIMITS") == "off":
    ACCOUNT_RATE_LIMITS = False
