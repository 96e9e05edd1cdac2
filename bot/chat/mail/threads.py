"""A member's thread of mail, and how the game that it is about stands for him."""

from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec.structs import replace

from bot.chat.mail.notices import notice
from bot.chat.mail.quotes import defused
from bot.referee.followers import own_channel
from bot.referee.kinds import kind_of
from bot.referee.messages import Button, Command, Message, Reply
from bot.referee.pipeline.context import Context
from bot.referee.referee import Referee, secret_key
from bot.render.wording import unescaped
from bot.store.members import Member

_ANSWER, _NOTICE = "answer-", "notice-"
CONFIRM, INVITATION = "confirm", "invitation"
"""Labels of a notice's buttons, which say what a reply to the mail that carries it may do."""
BARE = "bare"
"""The label that has a notice sent with no word that a player chose."""


@dataclass(frozen=True)
class Thread:
    referee: Referee
    member: Member
    context: Context
    """The game when the thread was opened, with an empty command from the member."""

    @classmethod
    async def open(cls, referee: Referee, member: Member, ledger: str | None) -> "Thread":
        """All that is about no game, his own dice included, is one thread."""
        found = await referee.ledgers.get(ledger) if ledger else None
        game = found if found and found.game else None
        command = Command(
            id="",
            at=datetime.now(UTC),
            user=member.user,
            name=member.name,
            channel=own_channel(member.user),
            text="",
            private=True,
            direct=True,
            ledger=game.id if game else None,
        )
        downtime = referee.uptime.downtime
        context = Context(command, referee.library, referee.ledgers, secret_key, downtime, None)
        context.workers = referee.workers
        if game:
            context.write_in(game)
        return cls(referee, member, context)

    @property
    def ledger(self) -> str | None:
        return self.context.command.ledger

    @property
    def question(self) -> int | None:
        return self.context.match.asked if self.ledger else None

    @property
    def is_running(self) -> bool:
        return bool(self.ledger) and self.context.writer.ledger.is_open

    @property
    def sides(self) -> list[str]:
        return self.context.match.sides_of(self.member.user) if self.ledger else []

    @property
    def sides_asked(self) -> list[str]:
        """Those of his sides that the game waits for."""
        to_play = self.context.match.to_play if self.context.is_playing else []
        return [side for side in self.sides if side in to_play]

    @property
    def awaits_referee(self) -> bool:
        """Whether the computer or the beacon is about to add to what has happened."""
        context = self.context
        return self.is_running and bool(
            context.match.awaits_computer or context.writer.snapshot.asking
        )

    @property
    def title(self) -> str:
        if not self.ledger:
            return notice("no_game")
        match = self.context.match
        return defused(kind_of(match).heading(self.referee.library, match).title)

    @property
    def headline(self) -> str:
        if not self.ledger:
            return ""
        match, words = self.context.match, self.context.words
        asked = match.to_play if self.context.is_playing else []
        said = words("web.headline", match, self.is_running, self.sides_asked, asked)
        return defused(unescaped(said))

    def command(self, id: str, text: str) -> Command:
        return replace(self.context.command, id=id, text=text, at=datetime.now(UTC))

    async def tell(
        self, once: str, name: str, *facts: object, grants: list[Button] | None = None
    ) -> None:
        """Post a notice, unless one of its name has been posted for `once` already."""
        text = notice(name, *facts)
        message = Message(channel=self.context.command.channel, text=text, buttons=grants or [])
        await self._post(message, f"{_NOTICE}{once}-{name}")

    async def pass_on(self, once: str, reply: Reply) -> None:
        """Post the answer to a look, or a refusal. An entry's is in the outbox already."""
        for i, message in enumerate([] if reply.entry else reply.messages):
            await self._post(message, f"{_ANSWER if reply.ok else _NOTICE}{once}-{i}")

    async def owe_answer(self, once: str) -> None:
        """Post an empty answer, so that his news is sent now and does not wait for his turn."""
        await self._post(Message(channel=self.context.command.channel, text=""), f"{_ANSWER}{once}")

    async def prompt(self, once: str) -> None:
        """Post how things stand, so that he has a mail to answer."""
        if self.ledger:
            await self.pass_on(once, await self.referee.handle(self.command(once, "status")))

    async def _post(self, message: Message, nonce: str) -> None:
        his = replace(message, user=self.member.user, ledger=self.ledger, nonce=nonce)
        await self.referee.mail.post(his)


def is_notice(message: Message) -> bool:
    """Whether it is about a mail of his, and not about the game."""
    return message.nonce.startswith(_NOTICE)


def is_answer(message: Message) -> bool:
    return message.nonce.startswith((_ANSWER, _NOTICE))


def granted(messages: list[Message], label: str) -> list[str]:
    buttons = (button for message in messages if is_notice(message) for button in message.buttons)
    return [button.command for button in buttons if button.label == label]
