"""Released functions that have lost their job, each passed on to whatever does it now."""
