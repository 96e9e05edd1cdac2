"""Buttons, menus and forms. The id of each says what it does, so that it outlives a restart.

| Id | Meaning |
|---|---|
| `send:LEDGER:QUESTION:COMMAND` | Send the command. A number after `send` tells twins apart |
| `form:LEDGER:QUESTION:COMMAND` | Open a form for it |
| `kept:NONCE:N` | Too long to spell out: the Nth button or item of a remembered message |
| `~` before any of those | It is on a message that is edited in place |

A menu's items have such ids as their values.
"""

import re
from hashlib import sha256

import discord
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.discord import limits
from bot.referee.mail import Mail
from bot.referee.messages import Button, Message
from bot.referee.pipeline import parse
from bot.referee.pipeline.verbs import VERB_NAMED

COLLECT = ""
"""The command of a button that only shows its presser the private messages kept for him."""
FORM_FIELD = "text"
IN_PLACE = "~"

_SPELT_OUT = re.compile(r"(send|form)\d*:([0-9a-f]*):(\d*):(.*)", re.DOTALL)
_REMEMBERED = re.compile(r"kept:(\w+):(\d+)")
_ROOM_FOR_MARKS = len("~999")


class Select(Struct, frozen=True):
    """A menu that fits in one row, with the id of each item."""

    title: str
    items: dict[str, Button]


def is_too_long(button: Button) -> bool:
    """If so, its id only points to its message, which has to be remembered."""
    return limits.length(_spelt_out(button)) + _ROOM_FOR_MARKS > limits.BUTTON_ID


def to_remember(message: Message) -> Message | None:
    """Only its buttons and menus, under a nonce made from them, so that a repeat takes no room."""
    if not any(map(is_too_long, all_of(message))):
        return None
    kept = Message(channel=message.channel, user=message.user, text="", nonce="")
    kept.buttons, kept.in_place = all_of(message), message.in_place
    return replace(kept, nonce=sha256(msgspec.json.encode(kept)).hexdigest()[:32])


def by_id(message: Message) -> dict[str, Button]:
    return dict(_identified(message)[: len(message.buttons)])


def selects(message: Message) -> list[Select]:
    """A menu with more items than Discord allows becomes several."""
    found, items = [], _identified(message)[len(message.buttons) :]
    for menu in message.menus:
        own, items = items[: len(menu.items)], items[len(menu.items) :]
        for i in range(0, len(own), limits.MENU_ITEMS):
            found.append(Select(menu.title, dict(own[i : i + limits.MENU_ITEMS])))
    return found


async def read(id: str, mail: Mail, user: str | None = None) -> Button | None:
    """The button, item or form that has this id, unless it was kept for another user's eyes."""
    id = id.removeprefix(IN_PLACE)
    if found := _SPELT_OUT.fullmatch(id):
        action, ledger, question, command = found.groups()
        asked = int(question) if question else None
        return Button("", command, ledger or None, asked, form=action == "form")
    if (found := _REMEMBERED.fullmatch(id)) and (message := await mail.recall(found[1])):
        is_anothers = user and message.user not in (None, user)
        return None if is_anothers else message.buttons[int(found[2])]
    return None


def view(buttons: dict[str, Button], menus: list[Select] | None = None) -> discord.ui.View:
    rows = discord.ui.View(timeout=None)
    for i, menu in enumerate(menus or ()):
        options = [
            discord.SelectOption(label=limits.shortened(item.label, limits.CHOICE), value=id)
            for id, item in menu.items.items()
        ]
        title = limits.shortened(menu.title, limits.MENU_TITLE)
        rows.add_item(discord.ui.Select(custom_id=f"menu:{i}", placeholder=title, options=options))
    for id, button in buttons.items():
        rows.add_item(
            discord.ui.Button(
                label=limits.shortened(button.label, limits.BUTTON_LABEL),
                custom_id=id,
                style=discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary,
            )
        )
    rows.stop()  # Or discord.py would keep it in memory, to wait for a press.
    return rows


def form(button: Button, *, in_place: bool = False) -> discord.ui.Modal:
    """It opens with whatever follows the verb in the button's command already written."""
    sentence = parse.read(button.command)
    verb = VERB_NAMED[sentence.verb]
    command = f"game {sentence.game} {verb.name}" if sentence.game else verb.name
    modal = discord.ui.Modal(
        title=verb.name.capitalize(),
        custom_id=IN_PLACE * in_place + _spelt_out(replace(button, command=command, form=False)),
    )
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=FORM_FIELD,
        style=discord.TextStyle.paragraph,
        default=sentence.rest or None,
        max_length=limits.FORM_TEXT,
    )
    modal.add_item(
        discord.ui.Label(
            text=limits.shortened((verb.argument or verb.name).capitalize(), limits.FORM_TITLE),
            description=limits.shortened(verb.summary, limits.DESCRIPTION),
            component=field,
        )
    )
    modal.stop()
    return modal


def all_of(message: Message) -> list[Button]:
    return [*message.buttons, *(item for menu in message.menus for item in menu.items)]


def _identified(message: Message) -> list[tuple[str, Button]]:
    """Its buttons and then its menus' items. Discord wants no id twice in a message."""
    found: dict[str, Button] = {}
    mark, kept = IN_PLACE * message.in_place, to_remember(message)
    for i, button in enumerate(all_of(message)):
        if kept and is_too_long(button):
            id = f"kept:{kept.nonce}:{i}"
        elif mark + (id := _spelt_out(button)) in found:
            id = id.replace(":", f"{i}:", 1)
        found[mark + id] = button
    return list(found.items())


def _spelt_out(button: Button) -> str:
    action = "form" if button.form else "send"
    question = "" if button.question is None else button.question
    return f"{action}:{button.ledger or ''}:{question}:{button.command}"
