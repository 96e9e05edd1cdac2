"""A slash command for each of the referee's verbs."""

from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from bot.chat.discord import limits
from bot.chat.discord.incoming import Incoming, command_from
from bot.chat.discord.notices import notice
from bot.referee.pipeline.verb import Verb
from bot.referee.referee import Referee

NOTHING = "-"
"""Stands for no text, where Discord has to be told that the text is required."""


def slash_command(
    verb: Verb, incoming: Incoming, referee: Referee
) -> app_commands.Command[Any, ..., None]:
    """All that follows the verb is one option, which the referee reads as it would a message."""

    async def run(
        interaction: discord.Interaction, text: str = "", file: discord.Attachment | None = None
    ) -> None:
        text = "" if text.strip() == NOTHING and _only_seems_required(verb) else text
        command = command_from(interaction, f"{verb.name} {text}".strip())
        await incoming.take_interaction(interaction, command, [file] if file else [], typed=True)

    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        offers = await referee.suggest(command_from(interaction, f"{verb.name} {typed}"))
        fitting = [offer for offer in offers if 0 < limits.length(offer) <= limits.CHOICE]
        choices = [app_commands.Choice(name=offer, value=offer) for offer in fitting]
        if _only_seems_required(verb) and typed in ("", NOTHING):
            choices.insert(0, app_commands.Choice(name=notice("no_text", verb.name), value=NOTHING))
        return choices[: limits.CHOICES]

    run.__signature__ = _signature(verb)  # type: ignore[attr-defined]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=verb.name, description=limits.shortened(verb.summary, limits.DESCRIPTION), callback=run
    )
    descriptions = {"file": notice("file_option")} if has_file_option(verb) else {}
    if verb.argument:
        descriptions["text"] = limits.shortened(verb.page[0].replace("`", ""), limits.DESCRIPTION)
        app_commands.rename(text=verb.argument.replace(" ", "-"))(command)
        if verb.offers or _only_seems_required(verb):
            command.autocomplete("text")(complete)
    return app_commands.describe(**descriptions)(command)


def has_file_option(verb: Verb) -> bool:
    return verb.takes_file and not verb.seldom_has_file


def _only_seems_required(verb: Verb) -> bool:
    """With two optional options, Discord's apps drop text that is typed without picking one."""
    return has_file_option(verb) and not verb.required


def _signature(verb: Verb) -> Signature:
    """discord.py reads a command's options from the signature of its function."""
    kind = Parameter.POSITIONAL_OR_KEYWORD
    parameters = [Parameter("interaction", kind, annotation=discord.Interaction)]
    if verb.argument:
        default = Parameter.empty if verb.required or has_file_option(verb) else ""
        parameters.append(Parameter("text", kind, annotation=str, default=default))
    if has_file_option(verb):
        parameters.append(Parameter("file", kind, annotation=discord.Attachment, default=None))
    return Signature(parameters)
