"""Reading the environment. A wrong value stops the site with a sentence that names it."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(sorted({default, *others}))}, not “{value}”.")
    return value


def switch(name: str, default: bool = False) -> bool:
    return choice(name, "on" if default else "off", "on", "off") == "on"


def number(name: str, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or len(value) > 9 or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not “{value}”.")
    return int(value)


def address(name: str, *schemes: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(text(name))
        if not url.geturl() or (url.scheme in schemes and url.hostname and url.port != 0):
            return url
    # The value is left out, since it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {' or '.join(f'{scheme}://host:port' for scheme in schemes)}.")


def time_zone(name: str, default: str) -> str:
    value = text(name, default)
    try:
        ZoneInfo(value)
    except (LookupError, OSError, ValueError):
        raise ImproperlyConfigured(f"{name} must name a zone such as {default}, not “{value}”.") from None
    return value


def keep_private(*files: Path) -> None:
    """The files and not their folder, which may be one that others use too."""
    for file in files:
        try:
            if file.stat().st_mode & 0o077:
                file.chmod(0o600)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise ImproperlyConfigured(f"{file} cannot be kept from other users: {error.strerror}.") from None


def _data_folder() -> Path:
    folder = Path(text("KABALE_DATA_DIR") or user_data_path("kabale")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"The data folder {folder} cannot be written to. Set KABALE_DATA_DIR.")
    return folder


PRODUCTION = switch("KABALE_PRODUCTION")
DATA_DIR = _data_folder()
