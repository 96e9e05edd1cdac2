"""The table of rights, in a game with no rules. It has the organiser's column."""

import pytest

from bot.referee.messages import Document
from bot.referee.pipeline.permissions import NEED_RULES, RIGHTS, Role
from tests.referee.test_permissions import SAMPLES as WITH_RULES

USERS = {
    "ann": Role.PLAYER,
    "bob": Role.OPPONENT,
    "eve": Role.BYSTANDER,
    "mod": Role.MODERATOR,
    "gil": Role.ORGANISER,
}
CLOCK = [("ann", "deadline 1 day"), ("bob", "accept"), ("cat", "accept")]
CARDS = [("cat", "deck new d 1-9"), ("cat", "draw to hand")]
OFFER = [("cat", "offer draw")]
SAMPLES = WITH_RULES | {
    "turn": ("turn 2", []),
    "pass": ("pass to Green", []),
    "note": ("note x", []),
    "report": ("report", []),
    "hand": ("hand", CARDS),
    "draw": ("draw to hand", CARDS),
    "pause": ("pause", CLOCK),
    "resume": ("resume", [*CLOCK, ("ann", "pause")]),
    "accept": ("accept", OFFER),
    "decline": ("decline", OFFER),
    "substitute": ("substitute {own} dan", []),
    "substitute another's seat": ("substitute Green dan", []),
    "join": ("join Green", [("cat", "substitute")]),
    "reveal": ("reveal", [("cat", "seal x")]),
    "deck reset or delete": ("deck reset", CARDS),
}
NO_BOARD = {"rules", "forces", "map", "show"}
SEATS_ONLY = {"hand", "draw", "seal"}
"""Here a secret is a seat's, so these are narrower than the table has them."""


def expected(command):
    who = {user for user, role in USERS.items() if role in RIGHTS[command].who}
    if command in SEATS_ONLY:
        return {"ann", "bob"}
    return {"join": who - {"ann", "bob"}, "reveal": who - {"eve", "mod"}}.get(command, who)


@pytest.mark.parametrize("command", [name for name in RIGHTS if name not in NEED_RULES | NO_BOARD])
async def test_a_command_is_taken_from_just_those_whom_the_table_names(club, command):
    text, before = SAMPLES.get(command, (command, []))
    seated = [("ann", "join red"), ("bob", "join blue"), ("cat", "join green"), ("cat", "done")]
    steps = [("gil", "new other War: Red, Blue, Green"), *seated[: 2 if command == "close" else 4]]
    accepted, ledger = set(), None
    for user in USERS:
        if not ledger:
            here = {"server": "home", "channel": user, "private": True}
            for sender, step in [*steps, *before]:
                file = Document("move", b"x") if step == "done" else None
                ledger = (await club.must(sender, step, attachment=file, **here)).ledger
        there = {"channel": f"{user}-den"} if command.startswith("relocate") else {}
        there |= {"server": "away"} if command == "relocate to another server" else {}
        sent = text.format(own="Blue" if user == "bob" else "Red", user=user)
        reply = await club.say(
            user, f"game {ledger} {sent}", moderator=user == "mod", **here | there
        )
        accepted |= {user} if reply.ok else set()
        ledger = None if reply.stored else ledger
    assert accepted == expected(command)
