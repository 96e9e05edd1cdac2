"""Orders given by tapping: one private message, edited in place."""

import logging
from random import Random

import pytest

from bot.chat.discord import buttons
from bot.referee.pad.drafts import heading, label
from bot.referee.state.snapshot import Snapshot
from tests.chat.discord.harness import labels, menus, open_server

OPEN, SEND = "Give orders", "Send"
MOST_TAPS_FOR_A_MARCH = 5


class Pad:
    """One player's pad, from the tap on the prompt that opens it."""

    def __init__(self, server, user, message):
        self._server, self._user, self.message, self.taps = server, user, message, 1

    @classmethod
    async def open(cls, server, user):
        (message,) = (await server.press(user, OPEN)).messages
        assert message.flags.ephemeral
        return cls(server, user, message)

    @property
    def items(self):
        return [item.label for menu in menus(self.message) for item in menu.options]

    async def tap(self, label):
        self.taps += 1
        way = self._server.pick if label in self.items else self._server.press
        seen = await way(self._user, label, self.message)
        self.message = self._server.now_reads(self.message)
        return seen

    async def choose(self, label, group=""):
        """By way of its group, if the list is too long to show it at once."""
        if label not in self.items + labels(self.message):
            (heading,) = (item for item in self.items if item.startswith(f"{group} ("))
            await self.choose(heading)
        assert (await self.tap(label)).messages == [], "it is edited in place"

    async def follow(self, path, words):
        for choice in path:
            await self.choose(label(words, choice), heading(words, choice))


async def asked(server):
    """Who is to play, his first choices and the game's words; or None, once the game is over."""
    if not (ledger := await server.ledger()):
        return None
    match = Snapshot.load(ledger.snapshot).match
    edition = server.referee.library.edition(match.game, match.scenario, match.changes)
    war, side = edition.load(match.course.state), match.to_play[0]
    question = next(question for question in war.questions if question.side == side)
    player = server.ann if side == "carthage" else server.bob
    return player, list(question.choices(war)), edition.words


def any_order(choices, rng):
    """A group is drawn first, so that the many marches do not crowd out the one attack."""
    group = rng.choice(sorted({choice.section for choice in choices}))
    choice = rng.choice([choice for choice in choices if choice.section == group])
    return [choice] if choice.complete else [choice, *any_order(choice.following(), rng)]


def longest_march(choices):
    """The last on the first leader's list, which is the hardest to find; or None."""
    for leader in (choice for choice in choices if choice.piece and not choice.complete):
        if marches := [each for each in leader.following() if is_march(each)]:
            return [leader, marches[-1]]
    return None


def is_march(choice):
    return choice.complete and choice.draft.startswith(("move", "sail"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "seed"),
    [("punic-wars third", 1), ("hannibal invasion", 1), ("rome-at-war watchtower", 1)],
)
async def test_two_people_play_to_the_end_without_typing(server, game, seed, caplog):
    rng, marches, orders = Random(seed), [], 0
    await server.slash(server.ann, f"new {game}")
    await server.press(server.ann, "join carthage")
    await server.press(server.bob, "join rome")
    while turn := await asked(server):
        player, choices, words = turn
        path = (orders % 4 == 0 and longest_march(choices)) or any_order(choices, rng)
        pad = await Pad.open(server, player)
        if (orders := orders + 1) == 10:
            await server.restart(down_for=3_600)
        server.draws_maps = is_march(path[-1]) and not marches
        await pad.follow(path, words)
        if server.draws_maps:
            assert (await pad.message.attachments[0].read()).startswith(b"\x89PNG")
            server.draws_maps = False
        seen = await pad.tap(SEND)
        assert "❌" not in seen.text
        assert not pad.message or not pad.message.components, "a spent pad is taken away"
        if is_march(path[-1]):
            assert path[-1].draft in seen.public
            marches.append(pad.taps)

    assert orders > 10
    assert len(marches) > 2
    assert max(marches) <= MOST_TAPS_FOR_A_MARCH
    assert "has won" in seen.public
    # simcord refuses whatever breaks a limit, and the bot would then warn that it sent less.
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []
    assert not any(OPEN in labels(message) for message in server.hall.history())
    assert "✅" in (await server.press(server.cat, "verify")).text


async def test_a_pad_gets_a_new_map_after_a_restart_and_after_its_token_has_lapsed(server):
    await server.start()
    _, choices, words = await asked(server)
    leader, march = longest_march(choices)
    pad = await Pad.open(server, server.ann)
    await pad.follow([leader], words)
    (reach,) = pad.message.attachments
    await server.restart(down_for=20 * 60)
    await pad.follow([march], words)
    (preview,) = pad.message.attachments
    assert preview.id != reach.id
    assert march.draft in pad.message.content


async def test_a_long_draft_outlives_a_restart_and_opens_for_nobody_else(server):
    await server.start()
    draft = "move Hasdrubal to Utica; move Hasdrubal to Carthago; " * 2 + "end campaign"
    (pad,) = (await server.slash(server.ann, f"pad {draft}")).messages
    await server.restart()
    (id,) = (
        each.custom_id for row in pad.components for each in row.children if each.label == SEND
    )
    assert await buttons.read(id, server.referee.mail, str(server.bob.id)) is None
    assert draft in (await server.press(server.ann, SEND, pad)).public
    assert server.now_reads(pad) is None


async def test_a_stale_pad_says_so_in_place(server):
    await server.start()
    _, choices, words = await asked(server)
    pad = await Pad.open(server, server.ann)
    await server.slash(server.ann, "order move Hasdrubal to Utica")
    await pad.follow(longest_march(choices)[:1], words)
    assert "moved on" in pad.message.content


async def test_what_is_written_in_a_pads_form_takes_the_pad_away(server):
    await server.start()
    pad = await Pad.open(server, server.ann)
    form = await server.ann.click(pad.message, label="Write…")
    assert "❌" in (await server.submit(server.ann, form, "dnoe")).private
    form = await server.ann.click(pad.message, label="Write…")
    assert "`done`" in (await server.submit(server.ann, form, "done")).public
    assert server.now_reads(pad.message) is None


async def test_taps_have_an_allowance_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.discord.incoming.COMMANDS_A_MINUTE", 3)
    async with open_server(tmp_path) as server:
        await server.start()
        _, choices, words = await asked(server)
        pad = await Pad.open(server, server.ann)
        await pad.follow(longest_march(choices), words)
        assert "marches" in (await pad.tap(SEND)).public
        assert "in a minute" in (await server.slash(server.ann, "status")).private
