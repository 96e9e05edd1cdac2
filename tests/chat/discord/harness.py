"""The real bot under simcord. No other test module imports simcord.

async with open_server(tmp_path) as server:
    await server.start("punic-wars third")  # Ann is Carthage, and Bob Rome.
    seen = await server.slash(server.ann, "order done")
    assert "Rome" in seen.text and not seen.private
    await server.restart()
    await server.press(server.bob, "done")
"""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from random import Random

import discord
import simcord
from simcord.backend.models.message import AllowedMentions

from bot.chat.discord import limits
from bot.chat.discord.buttons import FORM_FIELD
from bot.chat.discord.client import Fetial
from bot.chat.discord.slash import NOTHING, has_file_option
from bot.referee.messages import Command, Document, Message
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.referee import open_referee


@dataclass
class Seen:
    """The bot's messages that one action brought about, as `discord.Message`s, oldest first."""

    messages: list

    @property
    def public(self):
        """The text that everyone in a server's channel can read."""
        return "\n".join(m.content for m in self.messages if m.guild and not m.flags.ephemeral)

    @property
    def private(self):
        """The text of ephemeral and direct messages."""
        return "\n".join(m.content for m in self.messages if not m.guild or m.flags.ephemeral)

    @property
    def text(self):
        return "\n".join(message.content for message in self.messages)

    @property
    def files(self):
        return [file for message in self.messages for file in message.attachments]

    @property
    def labels(self):
        return [label for message in self.messages for label in labels(message)]


def labels(message):
    return [each.label for each in _components(message) if isinstance(each, discord.Button)]


def menus(message):
    return [each for each in _components(message) if isinstance(each, discord.SelectMenu)]


def _components(message):
    return [each for row in message.components for each in row.children]


class Server:
    """Ann, Bob and an onlooker, Cat, in a channel called the hall."""

    def __init__(self, path, prefix, maps):
        self._path, self._prefix, self.draws_maps = path, prefix, maps
        self._keys, self._stack = Random(1), AsyncExitStack()

    async def open(self):
        self.env = simcord.Env(await self._new_bot(), shard_count=1, settle_timeout=60)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.hall = self.guild.create_text_channel("hall")
        self.ann, self.bob, self.cat = map(self.member, ("Ann", "Bob", "Cat"))
        await self.env.settle()

    async def close(self):
        await self.env.shutdown()
        await self._stack.aclose()

    async def restart(self, down_for=0):
        """A new bot and a new referee, on the same database."""
        await self.env.bot.wind_up()
        await self._stack.aclose()
        stopped = self.env.now()
        await self.env.advance_time(down_for)
        return await self.watch(self.env.restart_bot(await self._new_bot(stopped)))

    def member(self, name, **fields):
        return self.guild.add_member(self.env.create_user(name), **fields)

    def moderator(self):
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
        return self.member("Mo", roles=[role])

    async def redeliver(self, message):
        backend = self.env.backend
        stored = backend.get_message(message.channel.id, message.id)
        backend.emit("MESSAGE_CREATE", simcord.backend.serializers.message_payload(backend, stored))

    async def event(self, name, *arguments):
        """As if from the gateway."""
        with self.env._bot_scope():
            self.env.bot.dispatch(name, *arguments)

    async def start(self, game="punic-wars third", channel=None):
        """Ann plays Carthage, and Bob Rome."""
        await self.slash(self.ann, f"new {game}", channel)
        await self.slash(self.ann, "join carthage", channel)
        return await self.slash(self.bob, "join rome", channel)

    async def slash(self, user, command, channel=None, file=None):
        """`file` is a name and its bytes."""
        name, _, text = command.partition(" ")
        text = text or (NOTHING if has_file_option(VERB_NAMED[name]) else "")
        options = {_option(name): text} if text else {}
        options |= {"file": file} if file else {}
        return await self.watch(user.slash(channel or self.hall, name, **options))

    async def mention(self, user, command, channel=None, files=()):
        return await self.chat(user, f"{self.env.bot.user.mention} {command}", channel, files)

    async def chat(self, user, text, channel=None, files=()):
        return await self.watch(user.send(channel or self.hall, text, attachments=files))

    async def reply(self, user, text, to=None, ping=True):
        """By default, to the bot's latest message in the hall."""
        to = to or next(m for m in reversed(self.hall.history()) if m.author.bot and m.content)
        if ping:
            return await self.watch(user.send(self.hall, text, reply_to=to))
        return await self.watch(self._reply_quietly(user, text, to))

    async def _reply_quietly(self, user, text, to):
        backend, quiet = self.env.backend, AllowedMentions(replied_user=False)
        reference = {"channel_id": str(self.hall.id), "message_id": str(to.id)}
        reference = backend.normalize_message_reference(self.hall.id, reference)
        backend.create_message(
            self.hall.id, user.id, text, reference=reference, allowed_mentions=quiet
        )

    async def thread(self):
        await self.env.bot.get_channel(self.hall.id).create_thread(
            name="side table", type=discord.ChannelType.public_thread
        )
        return self.hall.threads[-1]

    async def post(self, **fields):
        """Have the bot deliver a message that the test has made up."""
        await self.referee.mail.post(Message(**{"channel": str(self.hall.id)} | fields))
        return await self.watch(self.event("shard_resumed", 0))

    async def ledger(self):
        return await self.referee.ledgers.open_in(str(self.hall.id))

    async def relocate(self, channel):
        ledger = await self.ledger()
        return await self.mention(self.ann, f"game {ledger.id} relocate", channel)

    def overhear(self):
        """Gives a list that gains each command that the referee is given."""
        heard, handle = [], self.referee.handle
        self.referee.handle = lambda command: heard.append(command) or handle(command)
        return heard

    def now_reads(self, message):
        """The message as it is now, or None if it has been deleted."""
        stored = self.env.backend.messages[message.channel.id].get(message.id)
        return stored and simcord.results.to_discord_message(self.env, stored)

    def requests(self, method, path):
        sent = self.env.http_requests
        return [each for each in sent if each.method == method and fnmatch(each.path, path)]

    async def dm(self, user, command):
        return await self.watch(user.send_dm(command))

    async def press(self, user, label, message=None):
        """By default, the latest button with that label that the user can see in the hall."""
        return await self.watch(user.click(message or self.latest_with(user, label), label=label))

    async def pick(self, user, label, message):
        """The item with that label, from whichever of the message's menus has it."""
        items = [(menu, item) for menu in menus(message) for item in menu.options]
        menu, item = next((menu, item) for menu, item in items if item.label == label)
        return await self.watch(user.select(message, [item.value], custom_id=menu.custom_id))

    async def open_form(self, user, label="write orders…"):
        return await user.click(self.latest_with(user, label), label=label)

    async def submit(self, user, form, text):
        return await self.watch(user.submit_modal(form, {FORM_FIELD: text}))

    async def suggestions(self, user, command):
        name, _, text = command.partition(" ")
        choices = await user.autocomplete(self.hall, name, _option(name), text)
        assert len(choices) <= limits.CHOICES
        assert all(len(choice["name"]) <= limits.CHOICE for choice in choices)
        return [choice["value"] for choice in choices]

    async def waiting(self, channel=None):
        """Who is to play, as (member, options), straight from the referee."""
        channel = str((channel or self.hall).id)
        asking = Command(
            id="", at=self.env.now(), user="", name="", channel=channel, text="options"
        )
        members = {str(member.id): member for member in (self.ann, self.bob, self.cat)}
        waiting = (await self.referee.handle(asking)).waiting
        return [(members[each.user], each.options) for each in waiting if each.user in members]

    async def wait(self, seconds):
        return await self.watch(self.env.advance_time(seconds))

    def latest_with(self, user, label):
        return next(m for m in reversed(self.hall.history(viewer=user)) if label in labels(m))

    def pinged(self, seen):
        stored = (self.env.backend.get_message(m.channel.id, m.id) for m in seen.messages)
        return [user for message in stored for user in message.ping_user_ids]

    def fail(self, path, status, code=0, times=1, method="POST"):
        """Have Discord refuse requests whose path matches a pattern."""
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self.env.backend.faults.clear()

    async def watch(self, action):
        """Do something, and let a second pass, which keeps every user under his rate limit."""
        before = {message.id for message in self._stored()}
        await action
        await self.env.advance_time(1.1)
        self.env.raise_errors()
        new = sorted((m for m in self._stored() if m.id not in before), key=lambda m: m.id)
        assert not any(message.flags & _THINKING for message in new)
        return Seen([simcord.results.to_discord_message(self.env, message) for message in new])

    def _stored(self):
        channels, us = self.env.backend.messages.values(), self.env.bot.user.id
        return [
            m
            for channel in channels
            for m in channel.values()
            if m.author_id == us and m.type != _PIN
        ]

    async def _new_bot(self, last_heard=None):
        opening = open_referee(self._path, lambda: self._keys.randbytes(32), relays=())
        self.referee = await self._stack.enter_async_context(opening)
        mail, drawn = self.referee.mail, self.referee.mail.attachments
        mail.attachments = lambda message: (drawn if self.draws_maps else _undrawn)(message)
        return Fetial(self.referee, self._prefix, last_heard=last_heard)


_THINKING = 1 << 7
_PIN = discord.MessageType.pins_add.value


async def _undrawn(message):
    return [f if isinstance(f, Document) else Document(f.name, b"PNG") for f in message.files]


def _option(verb):
    return VERB_NAMED[verb].argument.replace(" ", "-")


@asynccontextmanager
async def open_server(folder, prefix=None, maps=False):
    """Maps are only drawn if asked for, since the first of each board takes seconds."""
    server = Server(folder / "fetial.db", prefix, maps)
    try:
        await server.open()
        yield server
    finally:
        await server.close()
