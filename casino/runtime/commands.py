"""The commands that `casino` offers, by job, and those of its libraries that it refuses."""

import textwrap

from django.core.management import get_commands, load_command_class

from casino.runtime.errors import CannotStart

BY_JOB = {
    "Run the site": {
        "demo": "Serve a play-money site, with staff, players, tables and bots",
        "serve": "Migrate, then run the database, the web server and the workers",
        "feed": "Run the feed, checkpoints and webhooks alone, as `serve` does",
        "migrate": "Bring the database up to this release",
        "check": "Look for mistakes in the settings; add --deploy for production",
        "dbshell": "Open psql on the database",
        "version": "Print this release's number",
    },
    "Let people in": {
        "createsuperuser": "Create an administrator",
        "changepassword": "Set a user's password, and sign them out everywhere",
        "reset_authenticator": "Forget a user's lost authenticator",
        "unlock": "Lift a lock-out",
    },
    "Back up, and look after the keys": {
        "backup": "Write the database and the keys to one file",
        "restore": "Load a backup into an empty data folder or database",
        "confirm_restore": "Let play and payouts go on after a restore or a rollback",
        "announce_restore": "Announce that the database was put back by other means",
        "rotate_key": "Replace the shuffle key or the seal key",
        "accept_keys": "Go on with new keys, when the old ones are lost for good",
    },
    "Keep the books": {
        "import_players": "Import players, with their balances, limits and exclusions",
        "reconcile": "Compare a provider's statement with the payments recorded here",
        "recheck_month": "Work out a closed month's figures again",
        "beancount": "Write the ledger as a Beancount file",
    },
    "Prove what happened": {
        "audit": "Check everything that is stored",
        "seal": "Seal what is waiting, and print the latest seal",
        "export": "Write the evidence for some gaming days",
        "verify": "Check an evidence bundle or a receipt, with no database",
        "receipt_checker": "Write the page on which players check their receipts",
        "rng_sample": "Write random bytes or shuffles for a test lab, with no database",
        "witness": "Cosign a site's checkpoints",
        "rebuild": "Make tables, deals and wagers again from the event log",
    },
}
_LIBRARIES = ("django", "axes", "rest_framework", "drf_spectacular")

_UNLOCK = "it would lift or forget lock-outs with no entry in the staff log; use `casino unlock`"
_REFUSED = {
    "flush": "history is never deleted; to start again, use a new data folder or database",
    "loaddata": "it would write rows past every rule; use `casino import_players` or `restore`",
    "dumpdata": "it would write private data in clear; use `casino backup` or `casino export`",
    "remove_stale_contenttypes": "it would delete permissions with no entry in the staff log",
    "runserver": "it would take wagers with no worker to settle them; use `casino serve`",
    "testserver": "it would take wagers with no worker to settle them; use `casino demo`",
}


def overview() -> str:
    """What `casino help` prints. An app that somebody has added finds its commands at the end."""
    installed = get_commands()
    listed = {name for group in BY_JOB.values() for name in group}
    others = {
        name: textwrap.shorten(load_command_class(app, name).help, 70, placeholder="...")
        for name, app in sorted(installed.items())
        if name not in listed and app.partition(".")[0] not in _LIBRARIES
    }
    lines = ["usage: casino COMMAND [OPTIONS]"]
    for job, group in (BY_JOB | {"Others": others}).items():
        if names := [name for name in group if name in installed or name == "version"]:
            lines += ["", job, *(f"  {name:<20} {group[name]}" for name in names)]
    return "\n".join([*lines, "", "`casino help COMMAND` gives a command's options."])


def refuse_harm(name: str, options: list[str]) -> None:
    if reason := _UNLOCK if name.startswith("axes_reset") else _REFUSED.get(name):
        raise CannotStart(f"casino does not run {name}: {reason}.")
    if name == "migrate":
        parser = load_command_class(get_commands()[name], name).create_parser("casino", name)
        parser.called_from_command_line = True  # or a mistyped option is a traceback
        asked = parser.parse_args(options)
        # Going back drops tables, faking leaves out guards, and pruning hides a later release.
        if asked.migration_name or asked.fake or asked.fake_initial or asked.prune:
            raise CannotStart(
                "casino migrates only forwards, and takes every step; run `casino migrate` alone, "
                "or restore a backup to go back."
            )
