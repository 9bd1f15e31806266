"""The embedded site's settings, in a folder of their own and without what only costs time."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="kabale-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("KABALE_") or name in ("DATABASE_URL", "REDIS_URL")]:
    del os.environ[_name]
os.environ |= {"KABALE_DATA_DIR": _folder, "KABALE_RATE_LIMITS": "off"}

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# A file, so that threads share it.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/tests.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
KABALE_SOLVER_POOL = False
KABALE_COLLECT_STATIC = False
KABALE_PAST_DEALS = 0
KABALE_PUZZLES = 0
