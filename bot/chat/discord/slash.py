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


def slash_command(
    verb: Verb, incoming: Incoming, referee: Referee
) -> app_commands.Command[Any, ..., None]:
    """All that follows the verb is one option, which the referee reads as it would a message."""

    async def run(
        interaction: discord.Interaction, text: str = "", file: discord.Attachment | None = None
    ) -> None:
        command = command_from(interaction, f"{verb.name} {text}".strip())
        await incoming.take_interaction(interaction, command, [file] if file else [], typed=True)

    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        offers = await referee.suggest(command_from(interaction, f"{verb.name} {typed}"))
        fitting = [offer for offer in offers if 0 < len(offer) <= limits.CHOICE]
        return [app_commands.Choice(name=offer, value=offer) for offer in fitting[: limits.CHOICES]]

    run.__signature__ = _signature(verb)  # type: ignore[attr-defined]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=verb.name, description=limits.shortened(verb.summary, limits.DESCRIPTION), callback=run
    )
    if verb.argument:
        form = verb.page[0].replace("`", "")
        app_commands.rename(text=verb.argument.replace(" ", "-"))(command)
        app_commands.describe(text=limits.shortened(form, limits.DESCRIPTION))(command)
        if verb.offers:
            command.autocomplete("text")(complete)
    if verb.takes_file:
        app_commands.describe(file=notice("file_option"))(command)
    return command


def _signature(verb: Verb) -> Signature:
    """discord.py reads a command's options from the signature of its function."""
    kind = Parameter.POSITIONAL_OR_KEYWORD
    parameters = [Parameter("interaction", kind, annotation=discord.Interaction)]
    if verb.argument:
        default = Parameter.empty if verb.required else ""
        parameters.append(Parameter("text", kind, annotation=str, default=default))
    if verb.takes_file:
        parameters.append(Parameter("file", kind, annotation=discord.Attachment, default=None))
    return Signature(parameters)
