"""Buttons and forms. The id of each says what it does, so that it outlives a restart."""

import re

import discord
from msgspec.structs import replace

from bot.chat.discord import limits
from bot.referee.mail import Mail
from bot.referee.messages import Button, Message
from bot.referee.pipeline import parse
from bot.referee.pipeline.verbs import VERB_NAMED

COLLECT = ""
"""The command of a button that only shows its presser the private messages kept for him."""
FORM_FIELD = "text"

_SPELT_OUT = re.compile(r"(send|form):([0-9a-f]*):(\d*):(.*)", re.DOTALL)
_REMEMBERED = re.compile(r"kept:(\w+):(\d+)")


def is_too_long(button: Button) -> bool:
    """If so, its id only points to its message, which has to be remembered."""
    return limits.length(_spelt_out(button)) > limits.BUTTON_ID


def by_id(message: Message) -> dict[str, Button]:
    return {
        f"kept:{message.nonce}:{i}" if is_too_long(button) else _spelt_out(button): button
        for i, button in enumerate(message.buttons)
    }


async def read(id: str, mail: Mail) -> Button | None:
    """The button, or the form, that has this id."""
    if found := _SPELT_OUT.fullmatch(id):
        action, ledger, question, command = found.groups()
        asked = int(question) if question else None
        return Button("", command, ledger or None, asked, form=action == "form")
    if (found := _REMEMBERED.fullmatch(id)) and (message := await mail.recall(found[1])):
        return message.buttons[int(found[2])]
    return None


def view(buttons: dict[str, Button]) -> discord.ui.View:
    rows = discord.ui.View(timeout=None)
    for id, button in buttons.items():
        plays = button.question is not None and not button.form
        rows.add_item(
            discord.ui.Button(
                label=limits.shortened(button.label, limits.BUTTON_LABEL),
                custom_id=id,
                style=discord.ButtonStyle.primary if plays else discord.ButtonStyle.secondary,
            )
        )
    rows.stop()  # Or discord.py would keep it in memory, to wait for a press.
    return rows


def form(button: Button) -> discord.ui.Modal:
    """It opens with whatever follows the verb in the button's command already written."""
    sentence = parse.read(button.command)
    verb = VERB_NAMED[sentence.verb]
    command = f"game {sentence.game} {verb.name}" if sentence.game else verb.name
    modal = discord.ui.Modal(
        title=verb.name.capitalize(),
        custom_id=_spelt_out(replace(button, command=command, form=False)),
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


def _spelt_out(button: Button) -> str:
    action = "form" if button.form else "send"
    question = "" if button.question is None else button.question
    return f"{action}:{button.ledger or ''}:{question}:{button.command}"
