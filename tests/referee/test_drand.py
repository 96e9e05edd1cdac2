from bot.dice.ledger import Beacon
from bot.referee.background.drand import Drand
from tests.relay import ROUNDS, open_relay


async def test_relays_are_tried_in_turn_until_one_is_honest():
    async with open_relay() as empty, open_relay() as liar, open_relay() as honest:
        empty.rounds.clear()
        liar.rounds[123] = ROUNDS[126]
        beacon = await Drand([empty.url, liar.url, honest.url, empty.url]).fetch(123)
    assert beacon == Beacon(123, ROUNDS[123])
    assert empty.asked == liar.asked == honest.asked == [123]


async def test_nonsense_is_no_round():
    async with open_relay() as relay:
        relay.rounds[123] = "<html>"
        assert await Drand([relay.url]).fetch(123) is None


async def test_a_relay_that_has_gone_away_gives_nothing():
    async with open_relay() as relay:
        drand = Drand([relay.url])
    assert await drand.fetch(123) is None
