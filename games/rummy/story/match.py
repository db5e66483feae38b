"""A Rummy match deal by deal: who sat down, where the chips went, and how the prize was reached."""

from collections.abc import Iterator

from games.core.events import Event
from games.core.story import Reckoning, Source, Step, Story, counted, percent
from games.rummy import events
from games.rummy.results import CallOffCause
from games.rummy.story.deal import deal_outcome

_MINUS = "\N{MINUS SIGN}"
_CAUSES = {
    CallOffCause.LEFT: "the seat was given up before the start",
    CallOffCause.RELEASED: "the house released the seat before the start",
    CallOffCause.WAITED_TOO_LONG: "the table did not fill in time",
    CallOffCause.TABLE_CLOSED: "the table closed before the start",
    CallOffCause.NOBODY_MOVED: "nobody ever moved",
    CallOffCause.VOIDED: "a manager gave the order",
}


def tell_match(source: Source) -> Story:
    steps = [
        Step(happening, text, for_absent=isinstance(happening.event, events.PlayerDropped))
        for happening in source.happenings
        if (text := _sentence(source, happening.event))
    ]
    last = source.happenings[-1].event
    ended = isinstance(last, events.MatchFinished | events.MatchVoided)
    figures = list(_chips(source))
    if isinstance(last, events.MatchFinished):
        figures.append(Reckoning("Prize", source.money(last.prize), _prize(source, last)))
    return Story(steps[-1].text if ended else "", steps, figures, wagers=dict(_seats(source)))


def _sentence(source: Source, event: Event) -> str | None:
    names, money = source.names, source.money
    match event:
        case events.SeatTaken():
            return f"{names[event.player]} takes a seat, for {money(event.fee)}."
        case events.SeatSeeded():
            return f"{names[event.player]} adds a seed to the shuffles."
        case events.FeeRefunded():
            return f"{names[event.player]} gets {money(event.fee)} back."
        case events.MatchStarted():
            return f"The match starts. Each player has {event.stacks[0].chips} chips."
        case events.HandsDealt():
            return "The tiebreaker begins." if event.tiebreaker else f"Deal {event.number} begins."
        case events.PlayerDropped(automatic=True):
            return f"The system drops {names[event.player]} from the deal, for missing turns."
        case events.DealScored():
            return deal_outcome(source, event)
        case events.TiebreakScheduled():
            leaders = " and ".join(names[player] for player in event.players)
            return f"{leaders} share the most chips, so the system schedules a tiebreaker."
        case events.MatchFinished():
            return f"{names[event.winner]} wins the match, and {money(event.prize)}."
        case events.MatchVoided():
            reason = f" Reason: {event.reason}" if event.reason else ""
            return f"The match is void: {_CAUSES[event.cause]}.{reason}"
    return None


def _chips(source: Source) -> Iterator[Reckoning]:
    chips: dict[str, int] = {}
    sums: dict[str, str] = {}
    ranks: dict[str, str] = {}
    number = 0
    for happening in source.happenings:
        match event := happening.event:
            case events.MatchStarted():
                chips = {stack.player: stack.chips for stack in event.stacks}
                sums = {player: f"{start} at the start" for player, start in chips.items()}
            case events.DealScored(tiebreaker=False):
                number += 1
                pot = sum(score.points for score in event.scores)
                for score in event.scores:
                    won = score.player == event.winner
                    chips[score.player] += pot if won else -score.points
                    change = f"+ {pot} won" if won else f"{_MINUS} {score.points} lost"
                    sums[score.player] += f" {change} in deal {number}"
            case events.MatchFinished():
                ranks = {one.player: f"Rank {one.rank}: " for one in event.standings}
    for player in ranks or sorted(chips, key=lambda player: -chips[player]):
        figure = ranks.get(player, "") + counted(chips[player], "chip")
        yield Reckoning(source.names[player], figure, (f"{sums[player]} = {chips[player]}.",))


def _prize(source: Source, finished: events.MatchFinished) -> tuple[str, ...]:
    told = (happening.event for happening in source.happenings)
    rules = next(event.rules for event in told if isinstance(event, events.MatchOpened))
    fee, fees = source.money(rules.entry_fee), source.money(finished.prize + finished.rake)
    rake, prize = source.money(finished.rake), source.money(finished.prize)
    return (
        f"The fees are {len(finished.standings)} \N{MULTIPLICATION SIGN} {fee} = {fees}.",
        f"The rake is {percent(rules.rake_bp)} of {fees}, rounded down = {rake}.",
        f"The prize is {fees} {_MINUS} {rake} = {prize}.",
    )


def _seats(source: Source) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A later working for a wager replaces an earlier one."""
    seated = set()
    for happening in source.happenings:
        match event := happening.event:
            case events.SeatTaken():
                seated.add(event.wager_id)
            case events.FeeRefunded():
                seated.remove(event.wager_id)
                cause = _CAUSES[event.cause]
                yield event.wager_id, (f"The fee was returned, because {cause}.",)
            case events.MatchFinished():
                lost = f"{source.names[event.winner]} won the match, so the fee is lost."
                yield from ((wager_id, (lost,)) for wager_id in seated)
                yield event.wager_id, _prize(source, event)
