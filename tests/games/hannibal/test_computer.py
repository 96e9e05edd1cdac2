"""The computer's judgement in plain positions, and whole games with every kind of player."""

from random import Random

import pytest

from benchmarks.tricks.hannibal import TRICKS
from bot.chat.selfplay import SelfPlay, seeded_referee
from bot.engine.players import at_random
from bot.engine.sides import SIDES, enemy_of
from bot.games.hannibal.events import Captured, Deployed, Marched
from tests.games.hannibal.camp import BOX, Camp, position


def hint(table):
    advice = table.edition.game.consult(table.war, table.prompts[0].side, Random(1))
    assert table.edition.words(f"reasons.{advice.reason}", **advice.facts)
    return advice.text


def play(scenario, players, seed=1):
    """Checks the position, and puts everything into words, after every message."""
    edition, luck = BOX.edition(scenario), Random(seed)
    table = Camp(edition, edition.load(edition.set_up(())), seed=seed).settle()
    while not table.war.winner:
        side = table.prompts[0].side
        advice = edition.game.consult(table.war, side, luck, players.get(side))
        assert not advice.reason or edition.words(f"reasons.{advice.reason}", **advice.facts)
        now = table.order(side, advice.text).war.position
        assert all(leader.points >= 0 for leader in now.leaders)
        assert all(now.holder[u.area] == u.side for u in now.units if u.post == "city")
    return table


def test_it_storms_a_capital_that_is_ripe():
    table = position("Hannibal 14 at Rome", militia_lost={"Rome": 4})
    assert hint(table) == "assault Rome with Hannibal 3 times"


def test_it_attacks_at_good_odds_and_not_at_bad():
    table = position("Hannibal 12 at Samnium", "Varro 8 at Samnium; 6 at Rome")
    assert hint(table) == "attack with Hannibal"
    assert "attack" not in hint(position("Hanno 4 at Samnium", "Nero 12 at Samnium"))


def test_it_marches_to_relieve_its_capital():
    table = position("Mago 9 at Rome", "Nero 16 at Cannae; 1 in Rome", turn="rome")
    assert hint(table) == "move Nero to Rome"


@pytest.mark.parametrize(("rome", "reply"), [("Varro 4", "retreat"), ("Nero 16", "stand")])
def test_it_avoids_only_a_battle_that_it_would_lose(rome, reply):
    table = position("Hannibal 8 at Samnium", f"{rome} at Samnium").order("carthage", "attack")
    assert hint(table).startswith(reply)


@pytest.mark.parametrize(("fleets", "reply"), [(8, "intercept"), (1, "let pass")])
def test_it_intercepts_only_with_the_better_fleet(fleets, reply):
    table = position("Mago 3, 3 fleets at Carthage", f"{fleets} fleets at Lilybaeum")
    assert hint(table.order("carthage", "sail to Lilybaeum")).startswith(reply)


def test_it_puts_its_cavalry_on_the_flanks():
    table = position("Hannibal 4, 4 cavalry at Samnium", "Varro 8 at Samnium")
    line = hint(table.order("carthage", "attack").order("rome", "stand"))
    sectors = table.order("carthage", line).order("rome", "deploy").all(Deployed)[0].sectors
    assert [[(b.number, b.kind) for b in sectors[s]] for s in ("left", "right")] == [
        [(2, "cavalry")]
    ] * 2


def test_a_seed_repeats_a_game_in_which_hannibal_reaches_italy_and_cities_fall():
    first, again = (play("invasion", {}) for _ in range(2))
    assert first.war.save() == again.war.save()
    halts = [event.path[-1] for event in first.all(Marched) if event.force.leader == "Hannibal"]
    assert "Italy" in {first.war.map.area[area].theater for area in halts}
    assert first.all(Captured)


@pytest.mark.parametrize("side", SIDES)
def test_it_beats_the_random_player(side):
    assert play("invasion", {enemy_of(side): at_random}).war.winner == side


@pytest.mark.parametrize("trick", TRICKS)
def test_every_trick_gives_legal_orders(trick):
    assert play("invasion", dict.fromkeys(SIDES, TRICKS[trick])).war.winner


def test_a_random_game_of_the_whole_war_ends():
    assert play("full", dict.fromkeys(SIDES, at_random)).war.winner


@pytest.mark.parametrize(("seed", "doctrine"), [(4, None), (2, "cautious"), (3, "bold")])
async def test_a_random_game_verifies_and_a_doctrine_leaves_two_waits_a_year(seed, doctrine):
    async with seeded_referee(seed) as referee:
        match = SelfPlay(referee, "hannibal", "invasion", seed, doctrine)
        async for _ in match.play():
            pass
        await match.verified_export()
    assert (match.outcome.waits == 2 * match.outcome.turns) == bool(doctrine)
