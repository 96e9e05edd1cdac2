"""Packs a message of any size into parts, each of which Discord will take in one request."""

from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.chat.discord import buttons, limits
from bot.chat.discord.buttons import Select
from bot.chat.discord.elsewhere import is_on_discord
from bot.chat.discord.notices import notice
from bot.referee.messages import Button, Document, Message


@dataclass
class Part:
    text: str = ""
    pings: list[str] = field(default_factory=list)
    files: list[Document] = field(default_factory=list)
    buttons: dict[str, Button] = field(default_factory=dict)
    menus: list[Select] = field(default_factory=list)
    in_place: bool = False
    nonce: str = ""
    """The same whenever the same part is packed, so that Discord can drop a repeat."""

    def has_room_for(self, file: Document) -> bool:
        size = sum(len(each.content) for each in (*self.files, file))
        return len(self.files) < limits.FILES and size <= limits.REQUEST_BYTES

    @property
    def has_room_for_a_button(self) -> bool:
        return len(self.buttons) < (limits.ROWS - len(self.menus)) * limits.BUTTONS_IN_A_ROW

    def arguments(self, files_as: str = "files") -> dict[str, Any]:
        """For any of discord.py's ways to send."""
        pinged = [discord.Object(user) for user in self.pings]
        return {
            "content": self.text or None,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=pinged
            ),
            "view": buttons.view(self.buttons, self.menus),
            files_as: [discord.File(BytesIO(file.content), file.name) for file in self.files],
        }


def pack(message: Message, files: list[Document]) -> list[Part]:
    """The pings go first. The files, menus and buttons go under the last of the text."""
    pings = [user for user in message.pings if is_on_discord(user)]
    files = [_zipped(file) if _is_too_large(file) else file for file in files]
    lines = [
        " ".join(f"<@{user}>" for user in pings),
        message.text,
        *(notice("file_too_large", file.name) for file in files if _is_too_large(file)),
    ]
    parts = [Part(piece) for piece in limits.split("\n".join(filter(None, lines)))]
    parts[0].pings, parts[0].in_place = pings, message.in_place
    for file in (file for file in files if not _is_too_large(file)):
        if not parts[-1].has_room_for(file):
            parts.append(Part())
        parts[-1].files.append(file)
    for menu in buttons.selects(message):
        if len(parts[-1].menus) == limits.ROWS:
            parts.append(Part())
        parts[-1].menus.append(menu)
    for id, button in buttons.by_id(message).items():
        if not parts[-1].has_room_for_a_button:
            parts.append(Part())
        parts[-1].buttons[id] = button
    for i, part in enumerate(parts):
        digest = sha256(f"{message.nonce} {i} {part.text}".encode()).hexdigest()
        part.nonce = digest[: limits.NONCE]
    return parts


def _is_too_large(file: Document) -> bool:
    return len(file.content) > limits.FILE_BYTES


def _zipped(file: Document) -> Document:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.content)
    return Document(f"{file.name}.zip", packed.getvalue())
