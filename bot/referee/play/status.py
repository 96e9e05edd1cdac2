"""A game's one status message: the map, who is to play, the deadline, the score, how to win."""

from bot.referee.kinds import kind_of
from bot.referee.messages import Message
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
    """None of its buttons goes stale during play, since it may be edited late."""
    ledger, kind = context.writer.ledger, kind_of(context.match)
    overview = kind.overview(context)
    text, bare = with_and_without_theirs(announce.paragraphed(overview.summary, overview.waiting))
    return Message(
        channel=ledger.channel,
        text=announce.shortened(text),
        bare_text=announce.shortened(bare) if bare != text else None,
        buttons=[*([] if context.is_playing else kind.buttons(context)), *overview.buttons],
        files=overview.files,
        status_of=ledger.id,
    )
