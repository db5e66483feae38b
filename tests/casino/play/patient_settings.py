"""The product's settings, but a slow browser's seed is never too late."""

from casino.settings import *  # noqa: F403
from games.rummy.play import decider

assert decider.SEED_SECONDS
decider.SEED_SECONDS = 600
