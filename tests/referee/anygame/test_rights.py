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
    "seat": ("seat {own}", []),
    "secret show": ("secret show", [(user, "secret roll d6") for user in ("ann", "bob")]),
    "note": ("note x", []),
    "report": ("report", []),
    "hand": ("hand", CARDS),
    "draw": ("draw", CARDS),
    "pause": ("pause", CLOCK),
    "resume": ("resume", [*CLOCK, ("ann", "pause")]),
    "accept": ("accept", OFFER),
    "decline": ("decline", OFFER),
    "substitute": ("substitute {own} dan", []),
    "substitute another's seat": ("substitute Green dan", []),
    "join": ("join Green", [("cat", "substitute")]),
    "invite": ("invite Green", [("cat", "substitute")]),
    "reveal": ("reveal", [("cat", "seal x")]),
    "deck reset or delete": ("deck reset", CARDS),
    "show": ("show 7", CARDS),
    "card": ("card 7", CARDS),
    "deck deal or peek": ("deal 1", CARDS),
    "roll or draw with beacon dice": ("roll d6", [("ann", "dice beacon"), *CLOCK[1:]]),
    "deck steal or take": ("steal from Green", CARDS),
    "deck assign": ("deck assign d to Green", CARDS),
}
NO_BOARD = {"rules", "forces", "map"}
MEMBERS_ONLY = {"deck", "draw", "reveal", "deck reset or delete", "die new or remove"}
"""No stranger has a part in this game's cards or seals, so these are narrower than the table."""


def expected(command):
    who = {user for user, role in USERS.items() if role in RIGHTS[command].who}
    if command in ("seal", "secret", "secret show"):
        return {"ann", "bob"}
    if command in MEMBERS_ONLY:
        return {"ann", "bob", "gil"}
    return who - {"ann", "bob"} if command == "join" else who


@pytest.mark.parametrize("command", [name for name in RIGHTS if name not in NEED_RULES | NO_BOARD])
async def test_a_command_is_taken_from_just_those_whom_the_table_names(club, command):
    club.referee.ledgers.invitations.address = "referee@example.org"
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
