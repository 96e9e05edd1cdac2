"""What passes between a front end and the referee. Messages are stored in the outbox."""

import secrets
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from bot.dice.ledger import Entry
from bot.engine.view import Lights, View
from bot.store.links import Link

LARGEST_ATTACHMENT = 1_000_000
"""Bytes, unless the command's verb allows more."""


class Document(Struct, frozen=True, tag="document"):
    name: str
    content: bytes


class Command(Struct, frozen=True, kw_only=True):
    id: str
    """The message's or interaction's. A command that is delivered twice runs once."""
    at: datetime
    user: str
    name: str
    """The user's nickname."""
    channel: str
    text: str
    server: str | None = None
    parent: str | None = None
    """If the channel is a thread, the channel that it is in."""
    private: bool = False
    """Only the referee saw it, as with a slash command or a direct message."""
    direct: bool = False
    """The channel is the user's own with the referee, so it may be about a game elsewhere."""
    moderator: bool = False
    """The user may manage messages in this server."""
    attachment: Document | None = None
    ledger: str | None = None
    question: int | None = None
    """With `ledger`, from the button that was pressed."""
    link: Literal["seat", "onlooker"] | None = None
    """If it came from the board, the kind of link that it came by."""


class Button(Struct, frozen=True, omit_defaults=True):
    """Pressing it sends `command` in the presser's name."""

    label: str
    command: str
    ledger: str | None = None
    question: int | None = None
    """The entry that asked. The button is stale once the game has moved on."""
    form: bool = False
    """It opens a form, and what is written there follows `command`."""
    main: bool = False
    """It is the likeliest thing to do, and stands out."""


class Menu(Struct, frozen=True):
    """Picking an item presses it as a button."""

    title: str
    items: list[Button]


class MapFile(Struct, frozen=True, tag="map", omit_defaults=True):
    """Drawn when it is sent, so that the database holds no pictures."""

    name: str
    ledger: str
    view: View
    close_up: bool = False
    around: str | None = None
    overview: bool = False
    lit: Lights | None = None


class ChronicleFile(Struct, frozen=True, tag="chronicle"):
    """A ledger told up to its `last` entry, in the form that the name ends in. Made when sent."""

    name: str
    ledger: str
    last: int


class MoveFile(Struct, frozen=True, tag="move"):
    """The file that came with entry `n`. It is read when it is sent, unless it has gone by then."""

    name: str
    ledger: str
    n: int


File = MapFile | ChronicleFile | MoveFile | Document


class Offered(Struct, frozen=True):
    """A step towards an order: `options DRAFT` goes on, and `order DRAFT` plays a complete one."""

    label: str
    draft: str
    complete: bool


class Message(Struct, kw_only=True, omit_defaults=True):
    channel: str
    text: str
    """Discord's Markdown, of any length."""
    user: str | None = None
    """Set if the message is for this user's eyes only."""
    bare_text: str | None = None
    """The text without what users wrote, where that differs."""
    pings: list[str] = []
    buttons: list[Button] = []
    menus: list[Menu] = []
    """They stand above the buttons."""
    files: list[File] = []
    in_place: bool = False
    """It replaces the private message whose button or menu was used, if there was one."""
    status_of: str | None = None
    """A ledger's id. This replaces that game's one status message, which is kept pinned."""
    choices: list[Offered] | None = None
    """All that an answer to `options` offers, of which its text may list only some."""
    link: Link | None = None
    """A link to the board is to follow the text. See `Mail.with_link`."""
    invitation: str | None = None
    """An invitation's id. Its code is to follow the text, as a link does."""
    ledger: str | None = None
    """What it is about, if it is for one user and is in the outbox."""
    copy_of: str | None = None
    """A public message's nonce. This is the copy for a user who cannot read its channel."""
    nonce: str = field(default_factory=lambda: secrets.token_hex(10))

    @property
    def destination(self) -> str:
        return f"@{self.user}" if self.user else self.channel


class Waiting(Struct, frozen=True):
    user: str
    side: str
    options: list[str]


class Reply(Struct, frozen=True, kw_only=True):
    ok: bool
    messages: list[Message]
    stored: bool = False
    """Whether the messages are waiting in the outbox. If not, only the caller can deliver them."""
    ledger: str | None = None
    entry: Entry | None = None
    waiting: list[Waiting] = []
    winner: str | None = None
    understood: bool = True
    """False if the text was refused because it could not be read, so that it may have been chat."""

    @property
    def choices(self) -> list[Offered] | None:
        """Only an answer to `options` has them."""
        return next((m.choices for m in self.messages if m.choices is not None), None)
