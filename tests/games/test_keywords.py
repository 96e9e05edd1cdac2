"""A keyword that is newer than a scenario file or a ledger hides none of its names."""

import pytest

from bot.dice.readings import FIRST_READING, READING
from bot.engine.names import Names
from bot.games import GAMES
from bot.referee.messages import Document

CODES = b"""
[armies.rome.formations.Masinissa.troops.Numidians]
code = "GO"
[armies.carthage.formations.Hanno.troops."Libyan horse"]
code = "VS"
"""


@pytest.mark.parametrize(
    ("game", "line", "rule", "name"),
    [
        ("punic-wars", "move Hanno to Here", "to", "Here"),
        ("hannibal", "move Pick to Rome", "leader", "Pick"),
        ("rome-at-war", "HA1 GO to F8", "who", "GO"),
    ],
)
def test_an_added_keyword_is_a_name_in_an_old_ledger_or_where_a_file_says_so(
    game, line, rule, name
):
    grammar = next(each.grammar for each in GAMES if each.name == game)
    for reading, names in ((FIRST_READING, []), (READING, [name])):
        tree = grammar.for_names(reading, Names.of(names)).parse(line)
        assert name.lower() in next(tree.find_data(rule)).children
    assert grammar.for_names(READING, Names.of(["Rome"])) is grammar


async def test_troops_whose_code_is_a_keyword_take_orders(club):
    await club.must("ann", "new rome-at-war watchtower", attachment=Document("go.toml", CODES))
    await club.must("ann", "join carthage")
    asked = (await club.must("bob", "join rome")).waiting[0]
    code = "GO" if asked.side == "rome" else "VS"
    assert (await club.must(asked.user, f"advance {code}")).entry
    await club.verified()
