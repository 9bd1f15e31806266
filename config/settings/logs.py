"""One line an event on standard error: JSON in production, plain text elsewhere."""

from config.settings.environment import PRODUCTION, choice, switch
from kabale import PACKAGES

_LEVEL = choice("KABALE_LOG_LEVEL", "info", "debug", "warning", "error").upper()
_AS_JSON = choice("KABALE_LOG_FORMAT", "json" if PRODUCTION else "text", "json", "text") == "json"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"()": "hosting.logs.DiscreetFormatter", "as_json": _AS_JSON},
        "complete": {"format": "{asctime} {levelname} {name} {message}", "style": "{"},
    },
    "filters": {"news": {"()": "hosting.logs.NewsFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "complete" if switch("KABALE_DEBUG") else "discreet",
            "filters": ["news"],
        }
    },
    # Libraries log addresses, queries and arguments below the level of a warning.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
        **{package: {"level": _LEVEL} for package in PACKAGES},
    },
}
