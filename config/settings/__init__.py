"""Settings, all from the environment."""

from config.settings.accounts import *  # noqa: F403
from config.settings.core import *  # noqa: F403
