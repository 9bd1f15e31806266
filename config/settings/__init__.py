"""Settings, all from the environment. docs/hosting.md lists the variables."""

from config.settings.accounts import *  # noqa: F403
from config.settings.core import *  # noqa: F403
from config.settings.environment import *  # noqa: F403
from config.settings.logs import *  # noqa: F403
from config.settings.security import *  # noqa: F403
from config.settings.stores import *  # noqa: F403
