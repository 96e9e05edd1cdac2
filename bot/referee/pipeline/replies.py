"""What a front end is given back, and the answers that leave nothing to commit."""

from msgspec.structs import replace

from bot.dice.budget import Overrun, budget
from bot.dice.ledger import Entry
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.history import exports
from bot.referee.messages import ChronicleFile, Document, Reply, Waiting
from bot.referee.pipeline import dispatch, overflow
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.refusals import refuse
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.render.wording import REFEREE


def reply_to(
    context: Context, *, entry: Entry | None = None, stored: bool = False, refused: bool = False
) -> Reply:
    return Reply(
        ok=not refused and not (entry and entry.kind == "fault"),
        messages=context.messages,
        stored=stored,
        ledger=context.found.ledger.id if context.found else None,
        entry=entry,
        waiting=_waiting(context),
        winner=context.match.winner if context.has_game else None,
    )


def _waiting(context: Context) -> list[Waiting]:
    """Nobody can play while a roll waits for the beacon. A game with no rules has no options."""
    if not context.is_playing or context.writer.snapshot.asking:
        return []
    players = context.match.players
    if context.is_other_game:
        return [Waiting(players[side], side, []) for side in context.match.to_play]
    return [Waiting(players[p.side], p.side, p.options) for p in context.prompts]


def refused(context: Context, error: Refusal | Overrun) -> Reply:
    """Whatever the command had said so far is taken back."""
    context.messages = []
    if isinstance(error, Overrun):
        context.answer(REFEREE("answers.stopped_unrolled"))
    else:
        with budget():
            refuse(context, error)
    overflow.fit(context.messages)
    return replace(reply_to(context, refused=True), understood=not isinstance(error, NotUnderstood))


async def refused_apart(error: Refusal, context: Context) -> Reply:
    return refused(context, error)


async def read(context: Context, *, with_chronicles: bool) -> Reply:
    """Run a command that writes nothing.

    In a worker, chronicles are made too: left until sent, they would delay the channel's messages.
    """
    try:
        await dispatch.run(context, VERB_NAMED)
    except (Refusal, Overrun) as error:
        return refused(context, error)
    assert not (context.found and context.found.pages), "it would never be stored"
    overflow.fit(context.messages)
    for message in context.messages:
        for i, file in enumerate(message.files):
            if with_chronicles and isinstance(file, ChronicleFile):
                tell = await exports.telling(context.ledgers, context.library, file)
                message.files[i] = Document(file.name, tell())
    return reply_to(context)
