"""A game's one status message: the map, who is to play, the deadline, the score, how to win."""

from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import as_json
from bot.engine.view import View
from bot.referee.messages import Button, MapFile, Message
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.wording import with_and_without_theirs


def update(context: Context) -> list[Message]:
    """The new status message, unless the command told the channel nothing of the game."""
    if not context.has_game:
        return []
    channel, last = context.writer.ledger.channel, context.writer.pages[-1].entry
    is_public = any(said.destination == channel for said in context.messages)
    is_only_dice = last.rolls and "view" not in last.result
    return [message(context)] if is_public and not is_only_dice else []


def message(context: Context) -> Message:
    ledger = context.writer.ledger
    view, match, words = announce.present_view(context), context.match, context.words
    if ledger.is_open and not match.empty_seats:
        turn = words("look.to_play", match, announce.deadline(context))
    else:
        turn = announce.questions(context)
    text, bare = with_and_without_theirs(announce.paragraphed(summary(context, view), turn))
    return Message(
        channel=ledger.channel,
        text=announce.shortened(text),
        bare_text=announce.shortened(bare) if bare != text else None,
        buttons=_buttons(context),
        files=[overview(context, view)],
        status_of=ledger.id,
    )


def summary(context: Context, view: View) -> Markup:
    standing = context.words("sheets.standing", as_json(view.sheet))
    return context.words("look.status", context.match, view, standing)


def overview(context: Context, view: View) -> MapFile:
    name = f"{announce.file_name(view)}-overview.png"
    return MapFile(name, context.writer.ledger.id, view, overview=True)


def _buttons(context: Context) -> list[Button]:
    """None of them goes stale, since the message may be edited late."""
    looks = [context.button(verb, verb) for verb in ("status", "forces", "map", "log")]
    if not context.is_playing:
        return [*announce.buttons(context), *looks]
    pad = context.button(str(context.words("pad.open")), "pad")
    away = context.button(str(context.words("pad.away")), "pad standing")
    return [replace(pad, main=True), *announce.board_button(context), away, *looks]
