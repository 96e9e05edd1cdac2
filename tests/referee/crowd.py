"""A crowd that sends every command at random, from several channels and servers."""

from collections import Counter
from datetime import timedelta
from random import Random

from bot.engine.players import pick
from bot.referee.messages import Document
from tests.club import said

USERS = ("ann", "bob", "cat", "dan", "mod")
SERVERS = {"hall": "club", "annex": "club", "abroad": "rivals"}
OPENINGS = (
    *("new punic-wars third", "new hannibal invasion", "new rome-at-war watchtower"),
    *("new other Duel: North, South", "new other Melee: North, South, West", "roll d6"),
    *("new punic-wars third easy", "new rome-at-war watchtower beacon", "dice beacon"),
)
_CRT = "d6,1:1,2:1\n1-3,AE,{n}\n4-6,DR,DE"
_ANYWHERE = (
    *("roll 2d6", "roll d6 on crt", "resolve crt 4 2", "resolve c 2 2; 4 2", "dice committed"),
    *(f"table add crt\n{_CRT}", f"table add crt\n{_CRT}", "table remove crt", "dice beacon"),
    *("seal go {n}", "seal stay", "reveal", "reveal @{user}", "reveal without @{user}"),
    *("reveal without me", "secret roll d6", "secret show", "die new b: Hit, Miss", "roll 2 b"),
    *("deck new pack Ace, 2x King, Jack, Queen, King", "draw 1 pack to hand", "draw 1 pack"),
    *("draw 2 pack to hand", "deck discard {card}", "deck play {card}", "deck return {card}"),
    *("deck remove {card}", "deck shuffle pack", "deck reset pack", "deck delete pack"),
    *("deck give {card} to @{user}", "steal 1 from @{user}", "peek 1 pack", "deck add pack Ace"),
    *("deck assign pack to @{user}", "deal 1 pack to all", "hand", "log", "stats", "mygames"),
)
_IN_A_GAME = (
    *("join {side}", "join", "substitute", "substitute @{user}", "substitute {side}"),
    *("substitute {side} @{user}", "game {id} relocate", "notify dm", "pause", "resume"),
    *("deadline 1h then default", "deadline 1h, grace 1h, then seat", "deadline 2h", "accept"),
    *("deadline off", "decline", "accept {entry}", "status", "report"),
)
_WITH_RULES = (
    *("standing cautious", "standing bold", "standing clear", "standing {option}", "undo", "undo"),
    *("later {option}", "later done", "later clear", "later confirm", "rewind {entry}"),
    *("amend treasury {side} to {n}", "amend strength Hannibal to {n}"),
    *("order {option}; done", "standing fight this turn", "rewind {entry}"),
)
_WITHOUT_RULES = (
    *("done", "done", "done over to you", "pass to {side}", "pass to all", "pass back"),
    *("turn next", "note hello", "seat {side}", "seal {side}: hold", "seal hold"),
)
_ENDINGS = (
    *("resign", "abandon", "close", "computer {side} easy"),
    *("offer draw", "offer peace", "offer victory to {side}"),
)


class Crowd:
    def __init__(self, club, seed, opening):
        self.club, self.rng, self.opening = club, Random(seed), opening
        self.has_rules = opening.startswith("new") and "other" not in opening
        self.sides = ["carthage", "rome"] if self.has_rules else opening.split(": ")[-1].split(", ")
        self.id, self.channel, self.n = None, "hall", 0
        self.waiting, self.buttons, self.made = [], [], Counter()

    async def begin(self):
        self.id = (await self.send("dan", self.opening, "hall")).ledger
        for user, side in zip(USERS, self.sides, strict=False):
            await self.send(self.rng.choice([user] * 7 + ["ann"]), f"join {side}", "hall")

    async def act(self):
        rng, luck = self.rng, self.rng.random()
        looked = await self.club.say("ann", "dice", channel=self.channel)
        self.waiting = [asked for asked in looked.waiting if asked.user in USERS]
        user = rng.choice(["ann", "bob", *(x.user for x in self.waiting), rng.choice(USERS)])
        if luck < 0.04:
            await self.club.wait(minutes=rng.choice([1, 40, 70]))
        elif luck < 0.05:
            self.club.now += timedelta(days=rng.choice([1, 31]))  # The referee is down.
        elif luck < 0.2 and self.buttons:
            button = rng.choice(self.buttons)
            await self.send(user, button.command, ledger=button.ledger, question=button.question)
        elif luck < 0.55 and self.waiting and self.has_rules:
            asked = rng.choice(self.waiting)
            await self.send(asked.user, f"order {pick(asked.options, rng)}")
        else:
            text = self._text()
            is_away = "relocate" in text or rng.random() < (0.4 if "table" in text else 0.03)
            reply = await self.send(user, text, rng.choice(list(SERVERS)) if is_away else None)
            if reply.entry and reply.entry.kind == "offer":
                for each in USERS if rng.random() < 0.8 else ():
                    await self.send(each, f"accept {reply.entry.n}")

    async def end(self):
        await self.club.wait(seconds=15)
        for text in ("close", "resign"):
            for user in USERS:
                await self.send(user, text)

    async def send(self, user, text, channel=None, **fields):
        rng, channel = self.rng, channel or self.channel
        if text.startswith(("done", "note")) and rng.random() < 0.3:
            fields["attachment"] = Document("move.vlog", rng.randbytes(9))
        fields |= {"channel": channel, "server": SERVERS[channel], "private": rng.random() < 0.7}
        fields |= {"name": rng.choice([user, user.title()]), "moderator": user in ("mod", "bob")}
        reply = await self.club.say(user, text, **fields)
        assert "referee has failed" not in said(reply), text
        assert not set(said(reply)) & {"\x02", "\x03"}, "the marks round users' text were left in"
        if entry := reply.entry:
            self.made[entry.kind] += 1
            self.buttons = [x for m in reply.messages for x in m.buttons if x.command != "export"]
            if entry.kind == "ask" or rng.random() < 0.5:
                await self.club.wait(seconds=rng.choice([1, 15, 15, 15]))
        if self.id and (ledger := await self.club.referee.ledgers.get(self.id)):
            self.channel, self.n = ledger.channel, ledger.n
        return reply

    def _text(self):
        rng, groups = self.rng, [_ANYWHERE]
        if self.opening.startswith("new"):
            groups += [_IN_A_GAME, _WITH_RULES if self.has_rules else _WITHOUT_RULES]
        options = [option for asked in self.waiting for option in asked.options]
        return rng.choice(_ENDINGS if rng.random() < 0.005 else rng.choice(groups)).format(
            n=rng.randint(1, 9),
            user=rng.choice(USERS),
            side=rng.choice(self.sides),
            card=rng.choice(["Ace", "King", "Jack", "Queen"]),
            entry=self.n - rng.randint(0, 6),
            option=rng.choice(options or ["done"]),
            id=self.id,
        )
