"""Every command, from every kind of user and place, does as the table of rights says."""

from pathlib import Path

import pytest

from bot.referee.pipeline.permissions import ON_THE_BOARD, RIGHTS, Consent, Role
from bot.referee.pipeline.verbs import VERBS
from bot.referee.state.snapshot import Snapshot

USERS = {"ann": Role.PLAYER, "bob": Role.OPPONENT, "cat": Role.BYSTANDER, "mod": Role.MODERATOR}
HOME = {"server": "home", "channel": "hall"}
PLACES = {"channel": HOME, "server": HOME | {"channel": "den"}}
PLACES["abroad"] = {"server": "away", "channel": "far"}

LINKS = {"": None, "His own link": "seat", "Any link": "onlooker"}

TABLE = "table add crt-{user}\nDie,Result\n1-3,A\n4-6,B"
OFFER = [("enemy", "offer draw")]
CLOCK = [("ann", "deadline 1 day")]
CARDS = [("dan", "deck new d 1-9"), ("dan", "draw to hand")]
# For each row: what is sent, after what must come first for it to be legal at all.
SAMPLES = {
    "show": ("show Carthago", []),
    "report": ("report", [("ann", "done"), ("bob", "done")]),
    "odds": ("odds punic-wars/combat 4 2", []),
    "hand": ("hand", CARDS),
    "stats": ("stats", [("ann", "roll d6")]),
    "preview": ("preview done", []),
    "invite": ("invite carthage", [("ann", "substitute")]),
    "pad": ("pad standing", []),
    "board": ("board revoke", []),
    "new": ("new", []),
    "roll": ("roll d6", []),
    "resolve": ("resolve punic-wars/combat 4 2", []),
    "deck": ("deck new e 1-9", []),
    "draw": ("draw", CARDS),
    "seal": ("seal x", []),
    "order": ("order done", []),
    "undo": ("undo", [("ann", "end campaign")]),
    "standing": ("standing bold", []),
    "later": ("later 147: done", []),
    "notify": ("notify dm", []),
    "pause": ("pause", CLOCK),
    "resume": ("resume", [*CLOCK, ("ann", "pause")]),
    "accept": ("accept", OFFER),
    "decline": ("decline", OFFER),
    "offer": ("offer draw", []),
    "amend": ("amend treasury Rome to 9", []),
    "rewind": ("rewind 2", [("ann", "end campaign")]),
    "dice KIND": ("dice beacon", []),
    "deadline TIME": ("deadline 1 day, then seat", []),
    "relocate to another server": ("relocate", []),
    "substitute": ("substitute {own} eve", []),
    "substitute another's seat": ("substitute {other} eve", []),
    "computer": ("computer {own}", [("ann", "substitute")]),
    "join": ("join carthage", [("ann", "substitute")]),
    "table add or remove": (TABLE, []),
    "reveal": ("reveal dan", [("dan", "seal x")]),
    "deck reset or delete": ("deck reset", CARDS),
    "secret": ("secret roll d6", []),
    "secret show": ("secret show", [(user, "secret roll d6") for user in USERS]),
    "die new or remove": ("die new coin Heads, Tails", []),
    "card": ("card 7", CARDS),
    "deck deal or peek": ("peek", CARDS),
    "draw from the players' deck": ("draw", [("ann", "deck new d 1-9")]),
    "roll or draw with beacon dice": ("roll d6", [("ann", "dice beacon"), ("bob", "accept")]),
    "deck steal or take": ("steal from dan", CARDS),
    "deck assign": ("deck assign d to me", CARDS),
}
WITHOUT_RULES = ("turn", "pass", "note", "file", "seat")
"""tests/referee/anygame/test_rights.py tries these, and all the rest again, in such a game."""
ONLY_FROM = {"relocate": "server", "relocate to another server": "abroad"}


def test_every_verb_has_its_row():
    assert [verb.name for verb in VERBS if verb.name not in RIGHTS] == []


def test_the_manual_prints_the_table():
    page = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    printed = {}
    for line in page.partition("## Who may do what")[2].partition("\n#")[0].splitlines():
        if line.startswith("| `"):
            commands, *marks, link, consent = (cell.strip() for cell in line.strip("|").split("|"))
            who = Role(sum(role.value for role, mark in zip(Role, marks, strict=True) if mark))
            for command in commands.replace("`", "").split(", "):
                printed[command] = (who, Consent[(consent or "nobody").split()[-1].upper()])
                assert LINKS[link] == ON_THE_BOARD.get(command), command
    assert printed == {command: (right.who, right.consent) for command, right in RIGHTS.items()}


async def set_up(club, command, user, channel):
    """A Third War in which Ann is to play or, for `close`, waits with Bob's seat empty."""
    here = {"server": "home", "channel": channel, "private": True}
    reply = await club.must("ann", "new punic-wars third", **here)
    joins = [("ann", "join carthage"), ("bob", "join rome")]
    if command == "close":
        joins = [joins[user == "bob"]]
    for sender, text in [*joins, *SAMPLES.get(command, ("", []))[1]]:
        await club.must(
            {"enemy": "ann" if user == "bob" else "bob"}.get(sender, sender), text, **here
        )
    return reply.ledger


async def position(club, ledger):
    """All that someone might need consent to change."""
    found = await club.referee.ledgers.get(ledger)
    now = Snapshot.load(found.snapshot)
    hands = [deck.hands for deck in now.decks.values()]
    return found.server, now.match.course.state, now.match.deadline, now.beacon, hands, now.seals


@pytest.mark.parametrize("command", [name for name in RIGHTS if name not in WITHOUT_RULES])
async def test_a_command_is_taken_from_just_those_whom_the_table_names(club, command):
    club.referee.ledgers.invitations.address = "referee@example.org"
    right, accepted, expected = RIGHTS[command], set(), set()
    for user, role in USERS.items():
        own, other = ("rome", "carthage") if user == "bob" else ("carthage", "rome")
        text = SAMPLES.get(command, (command,))[0].format(own=own, other=other, user=user)
        ledger = channel = None
        for place, where in PLACES.items():
            if place != ONLY_FROM.get(command, place):
                continue
            if not ledger:
                ledger = await set_up(club, command, user, channel := f"{user}-{place}")
            sent = where | {"channel": channel if place == "channel" else f"{channel}-{place}"}
            before = await position(club, ledger)
            # The players moderate the other server, which gives them nothing here.
            moderator = user == "mod" or place == "abroad"
            reply = await club.say(
                user, f"game {ledger} {text}", private=True, moderator=moderator, **sent
            )
            is_seated = user in ("ann", "bob")
            accepted |= {(user, place)} if reply.ok else set()
            # Only its players can name a game from outside its channel.
            may = role in right.who and (is_seated or place == "channel")
            expected |= {(user, place)} if may and not (command == "join" and is_seated) else set()
            holders_asked = right.consent is Consent.HOLDERS and user != "mod"
            if right.consent is Consent.OPPONENT or holders_asked:
                assert await position(club, ledger) == before
            ledger = None if reply.stored else ledger
    assert accepted == expected
