"""People at a referee, for tests that go through commands."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.referee import replay
from bot.referee.messages import Command, Document

START = datetime(2026, 1, 1, 12, tzinfo=UTC)


class Club:
    def __init__(self, referee, now=START, first_id=1):
        self.referee, self.now, self._ids = referee, now, count(first_id)

    def command(self, user, text, **fields):
        self.now += timedelta(seconds=1)
        usual = {"id": f"m{next(self._ids)}", "at": self.now, "name": user, "channel": "hall"}
        return Command(user=user, text=text, **usual | fields)

    async def say(self, user, text, **fields):
        reply = await self.referee.handle(self.command(user, text, **fields))
        await self.referee.mail.mark_sent(*reply.messages)
        return reply

    async def must(self, user, text, **fields):
        reply = await self.say(user, text, **fields)
        assert reply.ok, said(reply)
        return reply

    async def wait(self, **span):
        """Let time pass with the bot running. Gives what the referee said meanwhile."""
        end, heard = self.now + timedelta(**span), []
        while True:
            again = await self.referee.tick(self.now)
            if self.now == end and not (again and again <= end):
                break
            self.now = max(self.now, min(again or end, end))
        for destination in await self.referee.mail.destinations():
            heard += await self.referee.mail.unsent(destination)
        await self.referee.mail.mark_sent(*heard)
        return [message for message in heard if not message.status_of]

    async def start(self, game="punic-wars second", **fields):
        """Ann plays Carthage, and Bob Rome."""
        await self.must("ann", f"new {game}", **fields)
        await self.must("ann", "join carthage", **fields)
        return await self.must("bob", "join rome", **fields)

    async def agree(self, proposal):
        await self.must("ann", proposal)
        return await self.must("bob", "accept")

    async def entries(self, **fields):
        return [json.loads(line) for line in (await self.export(**fields)).split("\n")[:-1]]

    async def verified(self, **fields):
        """The ledger's entries, every one of which must replay."""
        findings = replay.verify(await self.export(**fields), self.referee.library)
        assert not findings.unreplayed
        return findings.entries

    async def export(self, **fields):
        reply = await self.must("ann", "export ledger", **fields)
        files = [file for message in reply.messages for file in message.files]
        ledger = next(f for f in files if isinstance(f, Document) and f.name.endswith(".jsonl"))
        return ledger.content.decode()


def public(reply):
    return "\n".join(message.text for message in reply.messages if not message.user)


def told(reply, user):
    return "\n".join(message.text for message in reply.messages if message.user == user)


def to_play(reply):
    return [waiting.side for waiting in reply.waiting]


def said(reply):
    return "\n".join(message.text for message in reply.messages)
