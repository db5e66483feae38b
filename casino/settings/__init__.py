"""Settings, one module per concern. Whatever an operator may change comes from the environment."""

from casino.settings.access import *  # noqa: F403
from casino.settings.admin import *  # noqa: F403
from casino.settings.api import *  # noqa: F403
from casino.settings.cases import *  # noqa: F403
from casino.settings.client import *  # noqa: F403
from casino.settings.demo import *  # noqa: F403
from casino.settings.mail import *  # noqa: F403
from casino.settings.operations import *  # noqa: F403
from casino.settings.reports import *  # noqa: F403
from casino.settings.runtime import *  # noqa: F403
from casino.settings.schedule import *  # noqa: F403
from casino.settings.site import *  # noqa: F403
