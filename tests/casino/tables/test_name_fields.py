"""A name is put into JSON by the id before it, so a record with the two apart would get none."""

import msgspec

from casino.tables import display_names

ID = "01a2e12a-c874-7e83-9770-730464904d2d"


def records(base=msgspec.Struct):
    for one in base.__subclasses__():
        yield one
        yield from records(one)


def test_every_record_of_a_game_that_has_a_players_name_gets_it():
    filled = {}
    for record in records():
        fields = record.__struct_encode_fields__
        for who, name in (("player", "name"), ("winner", "winner_name")):
            if record.__module__.startswith("games.") and {who, name} <= {*fields}:
                text = msgspec.json.encode(dict.fromkeys(fields, "") | {who: ID})
                named = display_names.filled(text, {ID.encode(): b'"Asha"'})
                filled[record.__name__] = msgspec.json.decode(named)[name]
    assert set(filled.values()) == {"Asha"}, filled
