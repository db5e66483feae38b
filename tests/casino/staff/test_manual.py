"""tests/fixtures/staff_log.py checks each row that any test causes. These check the check."""

from casino.tables.registry import all_games
from casino.users.access_log import note
from games.core.actors import Power
from games.core.commands import TABLE_COMMANDS
from tests.fixtures.staff_log import documented, gaps_in_manual


def test_a_new_action_or_field_is_noticed(manager, gaps_seen):
    note("staff_knighted", manager.user, by=None)
    note("signed_out", manager.user, by=None, after={"of": "api", "mood": "glad"})
    assert gaps_seen == {"the action staff_knighted", "the field mood of signed_out"}
    gaps_seen.clear()


def test_a_field_on_the_wrong_side_is_noticed():
    gaps = gaps_in_manual("audit_start", {"only_new": True}, {})
    assert gaps == ["the field only_new of audit_start"]


def test_each_command_of_a_managers_is_listed():
    commands = [*TABLE_COMMANDS, *(one for game in all_games().values() for one in game.commands)]
    actions = {f"table_{one.action}" for one in commands if one.power is Power.MANAGE}
    assert actions <= documented().keys()
