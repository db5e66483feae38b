"""How late this process is with matches: with answers to moves, and with their streams."""

import statistics
import time
from collections import deque

LATE_SECONDS = 1
# Strain comes well before lateness, so that the matches that are running never meet that.
_STRAINED_SECONDS = 0.4
_STRAIN_WINDOW_SECONDS = 3
_FEWEST_FOR_STRAIN = 5


class Delays:
    """Noted on the event loop, and judged from any thread."""

    def __init__(self) -> None:
        self._recent = deque[tuple[float, float]](maxlen=200)  # when, and how long
        self._was_late = False

    def note(self, seconds: float) -> None:
        self._recent.append((time.monotonic(), seconds))
        if seconds > LATE_SECONDS:
            self._was_late = True

    def was_late(self) -> bool:
        """Since it was last asked."""
        was_late, self._was_late = self._was_late, False
        return was_late

    def is_strained(self) -> bool:
        since = time.monotonic() - _STRAIN_WINDOW_SECONDS
        delays = [seconds for at, seconds in list(self._recent) if at > since]
        return len(delays) >= _FEWEST_FOR_STRAIN and statistics.median(delays) > _STRAINED_SECONDS
