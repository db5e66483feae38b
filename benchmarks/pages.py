"""Every page of the back office, and every list and report of the API, on a large site."""

import html
import re
import statistics
import time
from collections import deque
from collections.abc import Iterator
from datetime import timedelta
from urllib.parse import parse_qsl, urljoin, urlsplit

import psycopg
from django.test import Client
from django.utils import timezone

from benchmarks import history
from benchmarks.results import under
from benchmarks.stage import CURRENCY, Stage, tokens_of
from casino.api.inputs import leaves
from casino.books.reports import day_sums, tasks
from casino.books.reports.catalogue import REPORTS
from casino.urls import api_v1

PLAYERS = 100_000
EVENTS = 1_000_000
MOST_SECONDS = 0.3
FETCHES = 3
SLOWEST_SHOWN = 5
_LINK = re.compile(r'href="([^"#]+)')
_VARYING = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{64}|\d+")
_NO_PAGE = re.compile(r"\.\w+(\?|$)|/(logout|download|export|file|data)\b")


def pages(url: str) -> Iterator[str]:
    fill(url)
    seconds = dict(timed(Stage()))
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)
    over = sum(one > MOST_SECONDS for one in seconds.values())
    yield under(
        f"Of {len(seconds)} kinds of page and list, those over {MOST_SECONDS} s", over, 0, ""
    )
    for address in slowest[:SLOWEST_SHOWN]:
        yield under(f"`{address}`", seconds[address], MOST_SECONDS, "s")


def fill(url: str) -> None:
    """With play that ends today, and what the workers would have made of it."""
    first_day = timezone.now() - history.DAY * EVENTS / history.EVENTS_A_DAY - timedelta(hours=1)
    history.LobbyHistory(PLAYERS, first_day).grow_to(EVENTS)
    tasks.keep_running_totals()
    while day_sums.catch_up():
        pass
    with psycopg.connect(url, autocommit=True) as session:
        session.execute("VACUUM ANALYZE")


def timed(stage: Stage) -> Iterator[tuple[str, float]]:
    """Follows every link, to one page of each kind. Each time is a median."""
    stage.user.is_superuser = True
    stage.user.save()
    [token] = tokens_of([stage.staff])
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
    client.force_login(stage.user)
    waiting, kinds = deque(_starts()), set()
    while waiting:
        address = waiting.popleft()
        if (kind := _kind_of(address)) in kinds or _NO_PAGE.search(address):
            continue
        kinds.add(kind)
        times = []
        for _ in range(FETCHES):
            started, response = time.perf_counter(), client.get(address)
            times.append(time.perf_counter() - started)
        if response.status_code >= 500:
            raise SystemExit(f"{address} answered {response.status_code}.")
        if response.status_code == 200 and not response.streaming:
            yield address, statistics.median(times)
            links = (urljoin(address, html.unescape(one)) for one in _LINK.findall(response.text))
            waiting += (one for one in links if one.startswith("/admin/"))


def _starts() -> Iterator[str]:
    today = timezone.now().date()
    month = f"first_day={today - timedelta(days=30)}&last_day={today}"
    yield "/admin/"
    for word in ("player7", "Lena", "lena@", "nobody", "player70007@example.com"):
        yield from (f"/admin/find/?q={word}", f"/admin/players/player/?q={word}")
    for slug, report in REPORTS.items():
        for query in ("", f"?currency={CURRENCY}", f"?{month}" if report.has_period else ""):
            yield from (f"/admin/reports/{slug}/{query}", f"/api/v1/reports/{slug}{query}")
    routes = (str(route.pattern) for route in leaves(api_v1))
    yield from (f"/api/v1/{route}" for route in routes if "<" not in route)


def _kind_of(address: str) -> tuple[str, ...]:
    """Pages that differ only in which record or day they show are of one kind."""
    parts = urlsplit(address)
    asked = (f"{name}={value}" if name == "q" else name for name, value in parse_qsl(parts.query))
    return _VARYING.sub("", parts.path), *sorted(asked)
