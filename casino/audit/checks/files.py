"""Holds the installed files to the starts that the staff log has sealed."""

from django.conf import settings

from casino.evidence.history.findings import Check, Place, Report
from casino.runtime import software
from casino.tables import starts


def check_files(report: Report) -> None:
    """A process that serves must still have its own. A command may have those of any start."""
    rows = {starts.software_of(row): row for row in starts.sealed()}
    if not rows:
        return
    found = software.installed()
    due = [software.running()] if starts.has_started() else list(rows)
    report.checked["installations"] += 1
    if found in due:
        return
    alike = [one for one in due if starts.has_started() or one.version == found.version]
    if not alike:
        report.note(f"The installed software, {found}, has not yet served this site.")
    elif settings.CASINO_SERVES_EDITS:
        report.note("The checkout's files have been edited since the demo started.")
    else:
        row = rows.get(alike[-1])
        detail = f"The installed files are {found}, and the site was started with {alike[-1]}."
        report.fault(Check.SOFTWARE, Place(staff_log=str(row.id) if row else None), detail)
