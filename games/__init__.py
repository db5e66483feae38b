"""The rules of the games. Nothing here imports Django."""

from casino_compat import finder

finder.install()
