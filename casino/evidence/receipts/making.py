"""Picks the events that prove a deal to one of its players, and proves each to be in the log."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from casino.evidence.history import stored
from casino.evidence.history.records import EventRecord
from casino.evidence.models import PlacedRow
from casino.evidence.receipts.format import (
    FORMAT,
    DealReceipt,
    ReceiptItem,
    ReceiptMove,
    ReceiptPart,
)
from casino.evidence.tlog import merkle
from casino.evidence.tlog.checkpoints import Checkpoint, InclusionProof
from casino.evidence.tree import cosigning, head, identity, leaves, parts
from casino.evidence.tree.nodes import Damaged, Tree
from casino.tables import visibility
from casino.tables.models import Deal, Event
from casino.tables.registry import game_named
from games.core import codec, events, lifecycle
from games.core.actors import Actor, Power
from games.core.game import Game
from games.core.records import DealStatus
from games.core.refusals import Forbidden, Missing, Refused

DEALS = Deal.objects.select_related("table").defer("table__snapshot")


class _Divided(NamedTuple):
    event: EventRecord
    parts: dict[str, parts.Part]
    hashes: list[bytes]


def may_fetch_any(user: Any) -> bool:
    """Whoever may read all of a table's events, from which receipts are made."""
    return user.has_perm("tables.view_event") or user.has_perm("tables.audit_log")


def receipt_for(*, deal: Deal, player: Actor) -> DealReceipt:
    if not played(deal, UUID(player.player)):
        raise Forbidden("not_your_deal", "A receipt is only for those who played in the deal.")
    return _receipt(deal, player)


def receipt_of(*, deal: Deal, player_id: UUID) -> DealReceipt:
    """For staff: the very receipt that the player would get."""
    if not played(deal, player_id):
        raise Missing("not_in_deal", "That player did not play in this deal.", "player")
    return _receipt(deal, Actor(str(player_id), "A player", frozenset({Power.PLAY})))


def played(deal: Deal, player_id: UUID) -> bool:
    return player_id in deal.players or deal.wagers.filter(player_id=player_id).exists()


def _receipt(deal: Deal, player: Actor) -> DealReceipt:
    held_cards = player.player in map(str, deal.players)
    if deal.status == DealStatus.RUNNING:
        raise Refused("not_sealed_yet", "The deal is still running. Ask again when it has ended.")
    game = game_named(deal.table.game)
    wanted = sorted(_events_for(deal, game, player), key=lambda event: event.version)
    placed = PlacedRow.objects.filter(row_id__in=[one.id for one in wanted], source=1)
    places = dict(placed.values_list("row_id", "place"))
    checkpoint = _checkpoint_for(max(places.values(), default=0))
    # What came after the deal, such as the end of its shoe, is no reason to keep a player waiting.
    covered = [one for one in wanted if 0 < places.get(one.id, 0) <= checkpoint.size]
    if any(one.deal_id == deal.id for one in wanted[len(covered) :]):
        raise Refused("not_sealed_yet", "The deal is not in the log yet. Ask again in a moment.")
    tree, items = Tree(checkpoint.size), []
    for event in covered:
        if item := _opened(event, game, player):
            index = places[event.id] - 1
            hashes = merkle.inclusion_proof(tree.subtree, index, tree.size)
            leaf = leaves.read(index, index + 1)[index]
            proof = InclusionProof(index, hashes, checkpoint)
            if not proof.holds_for(leaf):
                raise Damaged(f"place {index + 1:,} does not fit its checkpoint")
            items.append(replace(item, leaf=leaf, proof=str(proof)))
    moves = list(_moves(deal, game, covered)) if held_cards else []
    return DealReceipt(FORMAT, str(deal.id), player.player, items, identity.log_keys(), moves)


def _checkpoint_for(size: int) -> Checkpoint:
    witnessed = cosigning.witnessed()
    if witnessed and (witnessed.size >= size or cosigning.are_keeping_up()):
        return witnessed
    return head.latest()


def _events_for(deal: Deal, game: Game, viewer: Actor) -> Iterator[Event]:
    player = UUID(viewer.player)
    rows = Event.objects.only("table_id", "version", "type", "deal_id")
    kinds = [kind for kind in game.events if kind.in_receipts]
    theirs = Q(type__in=[kind.type_name() for kind in kinds if not kind.personal])
    theirs |= Q(type__in=[kind.type_name() for kind in kinds if kind.personal], actor_id=player)
    of_table = rows.filter(table_id=deal.table_id).order_by("version")
    yield from of_table.filter(version=1)
    yield from (of_deal := list(rows.filter(theirs, deal_id=deal.id).order_by("version")))
    if not of_deal:
        raise Refused("no_receipts", f"{game.title} gives no receipts.")
    if deal.match_id:
        yield from rows.filter(theirs, match_id=deal.match_id, deal_id=None)
        # Read after the match's end, so that a receipt which has that has every score.
        others = Deal.objects.filter(match_id=deal.match_id).exclude(id=deal.id)
        seen = [one.id for one in others if visibility.may_see_cards(viewer, one)]
        scores = [kind.type_name() for kind in kinds if kind.ranks_match]
        yield from rows.filter(deal_id__in=seen, type__in=scores)
    if deal.shuffle_id:
        yield from _shuffle_events(deal, of_table, of_deal[0].version, player)


def _shuffle_events(
    deal: Deal, of_table: QuerySet[Event], began: int, player: UUID
) -> Iterator[Event]:
    def of(kind: type[events.Event]) -> QuerySet[Event]:
        return of_table.filter(type=kind.type_name())

    taken = of(events.ShufflesTaken).filter(version__lt=began).latest("version")
    committed = of(events.ShufflesCommitted).filter(version__lt=taken.version).latest("version")
    seeds = of(events.SeedAdded).filter(version__range=(committed.version, taken.version))
    yield from (committed, taken, *seeds.filter(actor_id=player).reverse()[:1])
    if not deal.match_id:
        yield from of_table.filter(version=taken.version + 1)  # the start of the shoe
        # Deals are numbered through all shoes, so a later shoe's first one gives this one's place.
        first_deal = of_table.filter(version=taken.version + 3, version__lt=began)
        yield from first_deal.filter(payload__shoe__gt=1)
    retired = of(events.ShuffleRetired).filter(version__gt=began)
    yield from retired.filter(payload__commitment=deal.shuffle_id)[:1]


def _moves(deal: Deal, game: Game, items: Sequence[Event]) -> Iterator[ReceiptMove]:
    """Its players may see all of a deal that has ended. What else came meanwhile is only a link."""
    own = {kind.type_name() for kind in game.events}
    bounds = [one.version for one in items if one.deal_id == deal.id and one.type in own]
    for record in stored.events(str(deal.table_id), bounds[0], bounds[-1] - 1):
        if record.link.type in own:
            yield ReceiptMove(record.link, _salt_of(record), record.payload)
        else:
            yield ReceiptMove(record.link)


def _salt_of(record: EventRecord) -> str:
    if record.salt is None:
        raise Refused("cards_lost", "The deal's cards were lost with their key, so it was void.")
    return record.salt


def _opened(row: Event, game: Game, player: Actor) -> ReceiptItem | None:
    """With no leaf or proof yet. None if it is another player's."""
    if (game.name, row.type) in leaves.owned_fields():
        divided = _divided(game.name, str(row.table_id), row.version, str(row.id))
        return ReceiptItem(b"", "", divided.event.link, parts=list(_own(divided, player.player)))
    [record] = stored.events(str(row.table_id), row.version - 1, row.version)
    salt = _salt_of(record)
    event = codec.decode_event(game, row.type, record.link.schema_version, record.payload or "")
    if getattr(event, "player", player.player) != player.player:
        return None
    if lifecycle.redact(game, event, player, revealed=True) != event:
        return None
    return ReceiptItem(b"", "", record.link, salt, record.payload)


@lru_cache(maxsize=4)  # a crowd asks for the same settlement, which holds all of their wagers
def _divided(game: str, table: str, version: int, event_id: str) -> _Divided:
    [record] = stored.events(table, version - 1, version)
    divided = parts.divide(record, leaves.owned_fields()[game, record.link.type])
    return _Divided(replace(record, payload=None), divided, parts.leaf_hashes(divided))


def _own(divided: _Divided, player: str) -> Iterator[ReceiptPart]:
    count = len(divided.hashes)
    for index, (owner, part) in enumerate(divided.parts.items()):
        if owner in (parts.EVERYONE, player):
            hashes = merkle.inclusion_proof(merkle.in_memory(divided.hashes), index, count)
            yield ReceiptPart(index, count, part.salt.hex(), part.text.decode(), hashes)
