"""Apps, middleware, templates, languages and static files."""

from pathlib import Path

from config.settings.accounts import ACCOUNT_APPS, ACCOUNT_MIDDLEWARE
from config.settings.environment import DATA_DIR, switch, time_zone

ROOT_DIR = Path(__file__).resolve().parents[2]
KABALE_SOLVER_POOL = True

INSTALLED_APPS = [  # where two have a template of the same name, the first overrides the other
    "hosting",
    "pages",
    "bulletins",
    "bulletins.reminders",
    "accounts",
    "games",
    "games.guides",
    "games.review",
    "games.table",
    "learning",
    "leaderboards",
    "leaderboards.leagues",
    "leaderboards.profiles",
    "races",
    "races.tournaments",
    "kabale",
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
    "hosting.middleware.probes_middleware",
    "hosting.admission.admission_middleware",
    "hosting.middleware.metrics_middleware",
    "hosting.middleware.client_address_middleware",
    "hosting.middleware.csp_middleware",
    "hosting.outages.database_outage_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "kabale.api.api_middleware",
    "hosting.pages_only.GZipMiddleware",
    "hosting.pages_only.LocaleMiddleware",
    "hosting.act_once.ActOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "pages.errors.RefusalPageMiddleware",
    *ACCOUNT_MIDDLEWARE,
]
ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "pages.errors.csrf_failure"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel these lie in pages/templates, where APP_DIRS finds them.
        "DIRS": [ROOT_DIR / "templates"] if (ROOT_DIR / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

USE_TZ = True
TIME_ZONE = time_zone("KABALE_TIME_ZONE", "Europe/Copenhagen")
LANGUAGES = [("en", "English"), ("da", "Dansk")]
FORMAT_MODULE_PATH = "kabale.formats"
LOCALE_PATHS = [str(ROOT_DIR / "kabale/locale")]  # so that ours go before allauth's

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
KABALE_COLLECT_STATIC = not switch("KABALE_DEBUG")  # otherwise they are served from the source, as it is edited
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "hosting.static.HashedFolderStorage"},
}
