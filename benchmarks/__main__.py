import argparse
import os
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

import django

BENCHMARKS = {
    "transfer": "throughput.transfer",
    "wager": "throughput.wager",
    "settle": "throughput.settle",
    "replay": "throughput.replay",
    "scorer": "scorer.scorer",
    "http": "served.http",
    "crowd": "crowd.crowd",
    "seamless": "seamless.seamless",
    "matches": "matches.matches",
    "browsing": "browsing.browsing",
    "processes": "processes.processes",
    "analyst": "processes.analyst",
    "memory": "processes.memory",
    "restart": "restart.restart",
    "lobby": "lobby.lobby",
    "overload": "overload.overload",
    "sign_ins": "overload.sign_ins",
    "storage": "storage.storage",
    "timeouts": "served.timeouts",
    "streams": "served.streams",
    "feed": "feed.feed",
    "webhook": "feed.webhook",
    "imports": "imports.imports",
    "scale": "scale.scale",
    "pages": "pages.pages",
    "moments": "moments.moments",
    "upgrade": "upgrade.upgrade",
    "demo": "demo.demo",
    "profile": "profile.profile",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark named {unknown.pop()}")

    with tempfile.TemporaryDirectory(prefix="casino-bench-") as folder:
        for inherited in ("DATABASE_URL", "CELERY_BROKER_URL"):
            os.environ.pop(inherited, None)
        os.environ["CASINO_DATA_DIR"] = str(Path(folder).resolve())
        os.environ["CASINO_STAFF_OTP"] = "optional"
        os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
        django.setup()
        from benchmarks import databases

        with databases.cluster():
            print("| Work | Measured | Against | Result | Target | |\n|---|---|---|---|---|---|")
            failed = [name for name in names if not _ran(name)]
    if failed:
        raise SystemExit(f"These failed, or missed a target: {', '.join(failed)}.")


def _ran(name: str) -> bool:
    """One that fails does not cost the hour that the others take."""
    from benchmarks import databases

    module, function = BENCHMARKS[name].split(".")
    met = True
    try:
        with databases.fresh(name) as url:
            for result in getattr(import_module(f"benchmarks.{module}"), function)(url):
                print(result, flush=True)
                met &= "MISSED" not in result
    except (Exception, SystemExit):
        traceback.print_exc()
        return False
    return met


main()
