"""One per web process: admits streams, keeps them alive, and ends those that must end."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings
from django.db import Error

from casino.runtime.http.bridge import OVERLOADED, PATIENCE_SECONDS, Refusal
from casino.tables.heartbeats import BEAT_SECONDS, another_machine_serves
from casino.tables.rummy import absence
from casino.tables.stream import grants, lobby, own
from casino.tables.stream.grants import Grant, Subject
from casino.tables.stream.listeners import Listener, deliver, for_ever, read
from casino.tables.stream.table_feeds import TableFeeds

GRANT_CHECK_SECONDS = 1
HEARTBEAT_SECONDS = 4
_PER_USER_WHEN_SCARCE = 4
_LOOK_SECONDS = 0.05
_OWN_LOOK_SECONDS = 0.2
_LONGEST_OWN_LOOK_SECONDS = 1
_LET_GO_PER_SECOND = 50


class Hub:
    def __init__(self) -> None:
        self.tables = TableFeeds()
        self._listeners: set[Listener] = set()
        self._queued: set[Listener] = set()  # those who wait for a ticket to end
        self._left: set[str] = set()  # tickets whose streams have closed while they waited
        self._followers: dict[own.Follower, Listener] = {}
        self._streams = Counter[str | None]()  # by user
        self._tasks: list[asyncio.Task] = []
        self.is_stopping = False

    @contextmanager
    def listening(self, grant: Grant) -> Iterator[Listener]:
        """Raises Refusal if there is no room for another stream."""
        self._require_room(grant)
        self._tasks = self._tasks or [
            asyncio.create_task(for_ever(work))
            for work in (
                self.tables.look_for_commits,
                self._look_for_matches,
                self._look_after_players,
                self._keep_alive,
                self._check_listeners,
            )
        ]
        listener, user = Listener(grant), grant.viewer.id
        self._streams[user] += 1
        self._listeners.add(listener)
        try:
            with self._at_subject(listener):
                yield listener
        finally:
            self._listeners.remove(listener)
            self._streams[user] -= 1
            if not self._streams[user]:
                del self._streams[user]

    def let_all_go(self) -> None:
        """As the process stops."""
        self.is_stopping = True
        self._tasks.append(asyncio.create_task(self._let_go(list(self._listeners))))

    async def _let_go(self, listeners: list[Listener]) -> None:
        """If another machine is to take them, a few at a time. The rest hear all meanwhile."""
        pause, loop, most = 0.0, asyncio.get_running_loop(), settings.CASINO_HANDOVER_SECONDS
        with suppress(Error):
            if listeners and most and await read(another_machine_serves):
                pause = min(1 / _LET_GO_PER_SECOND, most / len(listeners))
        for number, listener in enumerate(listeners):
            loop.call_later(number * pause, listener.end)
        while pause and self._listeners:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(Error):
                if not await read(another_machine_serves):  # it has stopped too
                    for listener in listeners:
                        listener.end()
                    return

    def _at_subject(self, listener: Listener) -> AbstractContextManager[None]:
        return {
            Subject.EVENTS: self.tables.at_events,
            Subject.LIVE_VIEW: self.tables.at_live_view,
            Subject.TICKET: self._at_ticket,
            Subject.PLAYER: self._at_player,
        }[listener.grant.subject](listener)

    @contextmanager
    def _at_ticket(self, listener: Listener) -> Iterator[None]:
        self._queued.add(listener)
        try:
            yield
        finally:
            self._queued.discard(listener)
            if not listener.outbox:
                self._left.add(listener.grant.ticket_id)

    @contextmanager
    def _at_player(self, listener: Listener) -> Iterator[None]:
        follower = own.Follower(listener.grant.viewer.player)
        self._followers[follower] = listener
        try:
            yield
        finally:
            del self._followers[follower]

    def _require_room(self, grant: Grant) -> None:
        taken, held = len(self._listeners), self._streams[grant.viewer.id]
        if self.is_stopping or taken >= settings.CASINO_STREAMS_PER_PROCESS:
            raise Refusal(503, "overloaded", OVERLOADED)
        scarce = taken >= settings.CASINO_STREAMS_PER_PROCESS / 2
        if held >= (_PER_USER_WHEN_SCARCE if scarce else settings.CASINO_STREAMS_PER_USER):
            raise Refusal(429, "too_many_streams", f"You have {held} streams open. Close one.")

    async def _look_for_matches(self) -> None:
        while True:
            if left := set(self._left):
                await read(absence.mark_unattended, left - self._followed_tickets())
                self._left -= left
            if queued := {one: one.grant.ticket_id for one in self._queued}:
                ended = await read(lobby.ended, set(queued.values()))
                await deliver({one: ended[id] for one, id in queued.items() if id in ended})
            await asyncio.sleep(_LOOK_SECONDS * (1 + len(queued) / 500))

    async def _look_after_players(self) -> None:
        """Each look costs a little for every listener, so a full lobby has fewer."""
        while True:
            if followers := dict(self._followers):
                news = await read(own.advance, list(followers))
                await deliver({followers[one]: frame for one, frame in news.items()})
            pause = _OWN_LOOK_SECONDS * (1 + len(followers) / 1000)
            await asyncio.sleep(min(pause, _LONGEST_OWN_LOOK_SECONDS))

    async def _keep_alive(self) -> None:
        """Has quiet streams send a heartbeat, and ends those whose reader takes nothing."""
        while True:
            await asyncio.sleep(1)
            self.tables.note_any_stall()
            now = time.monotonic()
            quiet = [one for one in self._listeners if now - one.written_at > HEARTBEAT_SECONDS]
            for listener in quiet:
                if now - listener.written_at > PATIENCE_SECONDS:
                    listener.end()
            await deliver(dict.fromkeys(quiet, b""))

    async def _check_listeners(self) -> None:
        """For what changes with no event at the table: a token, a role, a tier or a wallet."""
        while True:
            await asyncio.sleep(GRANT_CHECK_SECONDS)
            if not (listeners := list(self._listeners)):
                continue
            lapsed = await read(grants.lapsed, [one.grant for one in listeners])
            for listener in listeners if lapsed else ():
                if listener.grant in lapsed:
                    listener.end()
            # Another process may have seen another stream of the same ticket close.
            if followed := self._followed_tickets():
                await read(absence.mark_attended, followed)
            await self.tables.check_balances()

    def _followed_tickets(self) -> set[str]:
        return {one.grant.ticket_id for one in self._queued}
