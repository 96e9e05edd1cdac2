"""Players who make every kind of card move at random, and the checks on what they leave behind."""

from collections import Counter
from datetime import timedelta
from random import Random

from bot.referee import replay
from bot.referee.admin.positions import Positions
from bot.referee.admin.restore import _restart
from bot.referee.state.snapshot import Snapshot
from tests.club import public

USERS = ("ann", "bob", "cat")
SEATS = dict(zip(USERS, ("Own", "South", "West"), strict=True))
"""One has the name of its deck."""
SHEET = "No,Name,Ops\n1,Levy,1\n2,Levy,2\n3,Race to the Sea,3\n4,Raid,2\n5,Truce,1\n6,Siege,4"
NAMES = ("Storm", "Ambush", "Flood", "Levy", "Ra", "2", "Truce", "Siege", "Zeal", "Zephyr", "Ze")
MOVES = (
    *(
        "draw {n} {deck} to hand",
        "draw {deck}",
        "draw {n} {deck} face up",
        "draw up to 3 {deck}",
        "deal {n} {deck} to {all}",
    ),
    *("draw {n} {deck} to hand", "peek {n} {deck}", "shuffle {deck}", "deck reset {deck}"),
    *("play {cards} for ops", "discard {cards}", "deck return {cards}", "deck remove {cards}"),
    *("deck top {cards}", "deck bottom {cards}", "deck remove {cards} secretly"),
    *("deck give {cards} to {other}", "deck show {cards} to {other}", "deck reveal {cards}"),
    *("deck take {card} from {deck}", "deck take {card} from {deck} secretly"),
    *("deck take {card} from discards", "deck remove {card} from the {deck} deck"),
    *("deck remove {card} from the {deck} deck secretly", "deck return {card}, {card}"),
    *(
        "steal 1 {deck} from {other}",
        "discard 1 {deck} from {other}",
        "deck look at {other}'s hand",
    ),
    *("deck add {deck} {new} secretly", "deck add {deck} Storm", "shuffle late into shared"),
    *("deck assign own to {other}", "secret roll {n}d6! search", "secret roll {n} battle"),
    *("play {card} ops", "discard all {deck} cards", "deck return {cards} from {deck}"),
    *("secret show", "roll {n} battle"),
)


class RandomPlay:
    def __init__(self, club, seed, *, seated):
        self.club, self.rng, self.seated = club, Random(seed), seated
        self.made = Counter()

    async def begin(self, *, beacon=False):
        if self.seated:
            dice = " beacon" * beacon
            await self.club.must("ann", f"new other{dice} Skirmish: {', '.join(SEATS.values())}")
            for user, seat in SEATS.items():
                await self.club.must(user, f"join {seat}")
        elif beacon:
            await self.club.must("ann", "dice beacon")
        await self.club.must("ann", "deck new shared Storm, Ambush, 2x Storm, Flood, Ambush, Levy")
        await self.club.must("ann", f"deck new own for me\n{SHEET}")
        await self.club.must("ann", "die new battle: 2x Foot, Horse, Flag")
        await self.club.must("ann", "deck new late Flood, Siege")

    async def move(self):
        rng, user = self.rng, self.rng.choice(USERS)
        decks = (await self.snapshot()).decks
        deck = rng.choice(["shared", "shared", "own"])
        held = decks[deck].names(decks[deck].hands.get(self.holder(user), []))
        some = ", ".join(rng.sample(held, min(len(held), rng.choice([1, 1, 2]))))
        cards = rng.choice([some, some, some, rng.choice(NAMES), "all", "1 at random"])
        text = rng.choice(MOVES).format(
            n=rng.randint(1, 3),
            deck=deck,
            cards=cards + f" from {deck}" * (rng.random() < 0.5),
            card=rng.choice([*NAMES, *held, *decks[deck].cards]),
            new=rng.choice(["Zeal", "Zephyr", "Storm", "Zeal, Flood"]),
            other=self.holder(rng.choice(USERS)),
            all=", ".join(map(self.holder, rng.sample(USERS, 2))),
        )
        reply = await self.send(user, text)
        for _ in USERS:
            if reply.entry and reply.entry.kind == "consent" and rng.random() < 0.8:
                asked = reply.messages[0]
                reply = await self.send(reply.entry.result["awaited"][0], asked.buttons[0].command)

    async def send(self, user, text):
        reply = await self.club.say(user, text, private=self.rng.random() < 0.6)
        if entry := reply.entry:
            assert entry.kind != "fault", text
            result = entry.result
            self.made[result.get("action", entry.kind), bool(result.get("hidden"))] += 1
        # Only an entry may make a secret name public.
        snapshot = await self.snapshot()
        seen = " ".join([text, *(reply.entry.result.get("cards", ()) if reply.entry else ())])
        seen += " ".join(name for deck in snapshot.decks.values() for name in deck.known_to())
        assert all(name in seen for name in ("Zeal", "Zephyr") if name in public(reply)), text
        if snapshot.asking:
            await self.club.wait(seconds=15)
        return reply

    async def restore(self):
        """What a restore does to an open ledger: it loses the vault's key."""
        ledgers = self.club.referee.ledgers
        self.club.now += timedelta(seconds=1)
        await _restart(ledgers, await ledgers.open_in("hall"), self.club.now)

    async def end(self):
        for user in USERS * 2:
            if await self.club.referee.ledgers.open_in("hall"):
                offer = "offer draw" if user == "ann" else "accept"
                await self.club.must(user, offer if self.seated else "close")

    async def findings(self):
        """It also compares the position after each entry with the one that was stored."""
        referee = self.club.referee
        ledger = await referee.ledgers.latest_in("hall", games_only=False)
        positions = Positions(referee.library)
        export = await referee.ledgers.export(ledger.id)
        findings = replay.verify(export, referee.library, watcher=positions.watch)
        assert not findings.unreplayed
        assert not await positions.first_mismatch(referee.ledgers, ledger.id, findings)
        return findings

    async def snapshot(self):
        ledger = await self.club.referee.ledgers.latest_in("hall", games_only=False)
        return Snapshot.load(ledger.snapshot)

    def holder(self, user):
        return SEATS[user] if self.seated else user
