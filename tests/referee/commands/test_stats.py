from io import BytesIO

import pytest
from PIL import Image

from bot.dice.luck import measure
from bot.render.wording import REFEREE
from tests.club import said


async def test_each_players_dice_are_told_and_drawn(club):
    faces = (await club.must("1", "roll 40d6", name="Ann")).entry.rolls[0].faces
    for text in ("roll 2d20", "deck new cup 1-6", "draw"):
        await club.must("2", text, name="Bob")
    (message,) = (await club.must("2", "stats")).messages
    bob, few, ann, *_ = message.text.splitlines()
    assert bob.startswith("Bob · 2 d20")
    assert few == "> Too few to say anything."
    assert ann == f"Ann · 40 d6, averaging {sum(faces) / 40:.2f} where 3.5 is expected."
    assert Image.open(BytesIO(message.files[0].content)).size == (800, 660)


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ([1, 2, 3, 4, 5, 6], ["Ordinary", "at least half the time"]),
        ([6, 6, 6], ["Unusually high", "1 time in 110"]),
        ([1] * 500, ["Remarkably low", "less than 1 time in a million"]),
        ([1, 6] * 20, ["Ordinary", "uneven"]),
    ],
)
def test_luck_in_plain_words(faces, words):
    verdict = REFEREE("stats.verdict", measure(faces, 6))
    assert all(word in verdict for word in words)


async def test_before_any_die(club):
    await club.must("ann", "deck new cup 1-6")
    assert "No dice" in said(await club.say("ann", "stats"))
