"""The Django apps."""

from casino_compat import finder

finder.install()
