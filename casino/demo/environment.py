"""The settings that make a site a demo. They are set before Django reads any."""

import os

from casino.runtime.folder import DataFolder

_UNLESS_GIVEN = {
    "CASINO_STAFF_OTP": "optional",
    # Low enough for the demo's sums to take two people, and to make a large win.
    "CASINO_LARGE_WITHDRAWAL": "INR=10000",
    "CASINO_LARGE_WIN": "INR=1000",
}


def enter() -> None:
    os.environ["CASINO_DATA_DIR"] = str(DataFolder.from_environment("casino-demo").path)
    os.environ["CASINO_DEMO"] = "true"
    for name, value in _UNLESS_GIVEN.items():
        os.environ.setdefault(name, value)
