"""A game with no rules, on the page and in the forum post."""

import re

import pytest
from markupsafe import Markup

from bot.referee.history.exports import Form, tell

SEATS = ("Central Powers", "map", "USSR")


@pytest.fixture
async def table(club):
    await club.must("ann", f"new other <i>Guns</i> of August: {', '.join(SEATS)}")
    for user, seat in zip(("ann", "bob", "cat"), SEATS, strict=True):
        await club.must(user, f"join {seat}")
    return club


async def told(club, form=Form.PAGE):
    return tell(await club.export(), form, club.referee.library).decode()


def part(page, pattern):
    return [Markup(found).striptags() for found in re.findall(pattern, page, re.DOTALL)]


async def test_it_is_told_by_turns_with_its_result_and_each_seats_luck(table):
    await table.must("ann", "turn August 1914")
    await table.must("ann", "roll 12d6 # Sedan")
    await table.must("ann", "done [Sedan](#check) falls")
    await table.must("bob", "turn <b>Winter</b>")
    await table.must("bob", "roll 2d6")
    await table.must("ann", "offer victory to Central Powers and USSR")
    await table.must("bob", "accept")
    await table.must("cat", "accept")
    page, post = await told(table), await told(table, Form.FORUM)

    assert part(page, "<h1>.*?</h1>") == ["<i>Guns</i> of August"]
    turns = ["Before the first turn", "August 1914", "<b>Winter</b>"]
    assert part(page, "<h2><a href=.*?</h2>") == turns
    assert part(page, '<div class="summary">.*?</div>') == [
        "Central Powers and USSR won: the players agreed on the result, in <b>Winter</b>."
    ]
    assert "[Sedan](#check) falls" in part(page, '<article id="turn-1".*?</article>')[0]
    assert part(page, '<th scope="row">.*?</th>') == ["Central Powers", "Map"]
    assert part(page, "<td>[^<]*<small>.*?</td>")[1].endswith("too few")
    assert 'class="map' not in page
    assert "\n## August 1914\n" in post
    assert "- **Central Powers** rolled 12 dice" in post


async def test_it_is_told_by_days_until_a_turn_is_named(table):
    page = await told(table)
    assert '<article id="day-' in page
    assert part(page, '<div class="summary">.*?</div>') == ["The game is still being played."]
