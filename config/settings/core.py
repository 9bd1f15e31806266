import os
from pathlib import Path

import dj_database_url
from platformdirs import user_data_path

CONFIG_DIR = Path(__file__).resolve().parent.parent
ROOT_DIR = CONFIG_DIR.parent
DATA_DIR = Path(os.environ.get("KABALE_DATA_DIR") or user_data_path("kabale"))
DATA_DIR.mkdir(parents=True, exist_ok=True)

_KEY_FILE = DATA_DIR / "secret-key"
if not _KEY_FILE.exists():
    _KEY_FILE.write_text(os.urandom(32).hex())
SECRET_KEY = _KEY_FILE.read_text()
DEBUG = os.environ.get("KABALE_DEBUG") == "on"
ALLOWED_HOSTS = ["*"]
KABALE_RATE_LIMITS = os.environ.get("KABALE_RATE_LIMITS") != "off"
KABALE_THINK_APART = True

from config.settings.accounts import ACCOUNT_APPS, ACCOUNT_MIDDLEWARE  # noqa: E402

INSTALLED_APPS = [
    "config",
    "accounts",
    "games",
    "games.pages",
    "leaderboards",
    "leaderboards.leagues",
    "leaderboards.profiles",
    "leaderboards.races",
    *ACCOUNT_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "kabale.api.api_middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.pages.errors.RefusalPageMiddleware",
    *ACCOUNT_MIDDLEWARE,
]
ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "config.pages.errors.csrf_failure"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel these lie in config/templates, where APP_DIRS finds them.
        "DIRS": [ROOT_DIR / "templates"] if (ROOT_DIR / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.pages.context.site",
            ]
        },
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": {**dj_database_url.config(), "OPTIONS": {"pool": True}}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "kabale.sqlite3",
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
        }
    }
REDIS_URL = os.environ.get("REDIS_URL", "")
CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
CELERY_BROKER_URL = REDIS_URL or "memory://"

USE_TZ = True
TIME_ZONE = os.environ.get("KABALE_TIME_ZONE") or "Europe/Copenhagen"
LANGUAGES = [("en", "English"), ("da", "Dansk")]
# Each area keeps its own translations; an app's `locale` is found by Django.
LOCALE_PATHS = [*sorted(ROOT_DIR.glob("games/*/locale")), *sorted(ROOT_DIR.glob("games/solvers/*/locale"))]
LOCALE_PATHS += [ROOT_DIR / "kabale/locale"]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_AUTOREFRESH = True
