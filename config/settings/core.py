"""Apps, middleware, templates, languages and static files."""

from pathlib import Path

from config.settings.accounts import ACCOUNT_APPS, ACCOUNT_MIDDLEWARE
from config.settings.environment import DATA_DIR, switch, time_zone

ROOT_DIR = Path(__file__).resolve().parents[2]
KABALE_THINK_APART = True

INSTALLED_APPS = [
    "config",
    "accounts",
    "games",
    "games.pages",
    "games.table",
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
    "config.running.gate.gate_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "kabale.api.api_middleware",
    "config.running.express.express_middleware",
    "config.running.pages_only.GZipMiddleware",
    "config.running.pages_only.LocaleMiddleware",
    "config.pages.once.ActOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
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

USE_TZ = True
TIME_ZONE = time_zone("KABALE_TIME_ZONE", "Europe/Copenhagen")
LANGUAGES = [("en", "English"), ("da", "Dansk")]
FORMAT_MODULE_PATH = "config.formats"
# Each area keeps its own translations; an app's `locale` is found by Django.
LOCALE_PATHS = [*sorted(ROOT_DIR.glob("games/*/locale")), *sorted(ROOT_DIR.glob("games/solvers/*/locale"))]
LOCALE_PATHS += [ROOT_DIR / "kabale/locale"]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
KABALE_COLLECT_STATIC = not switch("KABALE_DEBUG")  # otherwise they are served from the source, as it is edited
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.running.static.HashedFolderStorage"},
}
