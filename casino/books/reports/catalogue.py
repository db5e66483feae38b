from casino.books.reports.definition import Report
from casino.books.reports.definitions import (
    books,
    dealers,
    dormant,
    dumping,
    flat,
    general_journal,
    interventions,
    movements,
    operators,
    players,
    providers,
    revenue,
)

SECTIONS: dict[str, tuple[Report, ...]] = {
    "Play": (
        revenue.TABLES,
        revenue.TIERS,
        revenue.GAMES,
        operators.OPERATORS,
        players.LARGE_WINS,
        dealers.DEALERS,
    ),
    "Books": (
        books.TRIAL_BALANCE,
        books.JOURNAL,
        books.STATEMENT,
        providers.PROVIDERS,
        movements.MOVEMENTS,
        general_journal.GENERAL_JOURNAL,
    ),
    "Players": (players.LIABILITY, players.PLAYER_DAYS, dormant.DORMANT),
    "Oversight": (interventions.INTERVENTIONS, dumping.CHIP_DUMPING, dumping.PAIR_DEALS),
    "Flat files": (flat.DEALS, flat.WAGERS, flat.STAFF_LOG),
}
REPORTS = {report.slug: report for section in SECTIONS.values() for report in section}
