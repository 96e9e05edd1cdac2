"""One command being run. To its `Setting` and its `Caller`, this adds what it has said so far.

`verify` runs the same handlers again, so what one writes must follow from the ledger and the
command alone. It writes all its entries before it speaks: a replay stops it at its next word.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import Entry
from bot.referee.messages import Button, File, Message
from bot.referee.pipeline.caller import Caller
from bot.render.wording import REFEREE, WITHOUT_RULES, Wording, with_and_without_theirs


@dataclass
class Context(Caller):
    messages: list[Message] = field(default_factory=list)

    @property
    def words(self) -> Wording:
        if self.has_rules:
            return self.edition.words
        return WITHOUT_RULES if self.has_game else REFEREE

    def button(self, label: str, command: str, *, lapses: bool = False) -> Button:
        return Button(label, command, self.writer.ledger.id, self.match.asked if lapses else None)

    def announce(
        self,
        text: str,
        *,
        buttons: Iterable[Button] = (),
        files: Iterable[File] = (),
        pings: Iterable[str] = (),
    ) -> Message:
        """Say it in the ledger's channel. Whoever gave the command needs no ping."""
        message = self._say(text, self.writer.ledger.channel, buttons, files)
        message.pings = sorted(set(pings) - {self.command.user})
        return message

    def answer(
        self,
        text: str,
        *,
        buttons: Iterable[Button] = (),
        files: Iterable[File] = (),
        private: bool = False,
    ) -> Message:
        """Say it to whoever asked: in private if he asked in private."""
        user = self.command.user if private or self.command.private else None
        return self._say(text, self.command.channel, buttons, files, user)

    def whisper(self, user: str, text: str) -> None:
        """Say it to a user in private, whoever gave the command."""
        self._say(text, self.writer.ledger.channel, (), (), user)

    def add_receipts(self, entries: list[Entry]) -> None:
        """The last receipt covers the entries before it. The computer's turn ends with one."""
        is_held = self.has_game and self.match.untold is not None
        if (
            not is_held
            or self.command.user != REFEREES_ID
            or any(not m.user for m in self.messages)
        ):
            self.add_line(REFEREE("audit.receipts", entries[-1:]))

    def add_line(self, line: str) -> None:
        """Under the last thing said in the ledger's channel."""
        channel = self.writer.ledger.channel
        public = [message for message in self.messages if message.destination == channel]
        if not public:
            self.announce(line)
            return
        public[-1].text += f"\n{line}"
        if public[-1].bare_text:
            public[-1].bare_text += f"\n{line}"

    def _say(
        self,
        text: str,
        channel: str,
        buttons: Iterable[Button],
        files: Iterable[File],
        user: str | None = None,
    ) -> Message:
        full, bare = with_and_without_theirs(text)
        message = Message(channel=channel, text=full, buttons=list(buttons), files=list(files))
        message.bare_text = bare if bare != full else None
        message.user = user
        if user != REFEREES_ID:
            self.messages.append(message)
        return message
