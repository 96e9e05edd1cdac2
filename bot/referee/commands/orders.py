"""Playing: `order` and `undo`."""

from functools import partial

from bot.dice.ledger import as_json
from bot.engine.envoys import Envoys
from bot.engine.names import Names, fold
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner, read
from bot.engine.steps import Order
from bot.referee import results
from bot.referee.commands.advice import continuations
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import large_games, moves
from bot.referee.state.snapshot import Snapshot


async def order(context: Context, text: str) -> None:
    side, edition, course = context.side_to_play(), context.edition, context.match.course
    orders = [line.order for line in read(edition.game, edition.load(course.state), side, text)]
    secrets = [order for order in orders if order.secret]
    if secrets:
        context.require_private()
    runner = moves.take_up(context, sealed=bool(secrets))
    await large_games.play(context, partial(runner.submit, side, text, context.writer.sealed_in))

    context.match.keep_seat(side, context.now)  # If he had gone quiet, he is back.
    still_his = [question.side for question in runner.war.questions] == [side]
    revocable = still_his and not runner.irrevocable and not secrets
    course.undo_to = context.writer.ledger.n if revocable else None
    if secrets and not any(str(secrets[0]) in drop.lines for drop in runner.dropped):
        context.answer(_receipt(context, runner, side, secrets[0]))
    public = [str(order) for order in orders if not order.secret]
    understood = context.words("play.understood", side, public, bool(secrets))
    await moves.enter_and_tell(
        context, "order", runner, partial(results.Moved, side=side), before=understood
    )


def _receipt(context: Context, runner: Runner, side: str, secret: Order) -> str:
    if not isinstance(secret, Envoys):
        return context.words("play.secret_held", [str(secret)])
    embassy = runner.game.embassy(runner.war) if side in runner.pending.bids else None
    chances = (
        context.words("envoys.chances", as_json(embassy.chances(side, secret))) if embassy else ""
    )
    return context.words("play.bid_held", str(secret), chances)


async def undo(context: Context, _: str) -> None:
    context.my_sides()
    match, writer = context.match, context.writer
    if match.course.undo_to is not None:
        context.side_to_play()
        moves.keep_data(context)
    if (back_to := match.course.undo_to) is None:
        raise Refusal("cannot_undo")
    earlier = Snapshot.load(await context.ledgers.snapshot_after(writer.ledger.id, back_to)).match
    assert earlier
    undone = await context.ledgers.shelf.entry(writer.ledger.id, back_to + 1)
    match.course = earlier.course
    before = context.words("play.undone", undone)
    await moves.enter_and_tell(
        context,
        "undo",
        moves.take_up(context),
        partial(results.WentBack, back_to=back_to),
        before=before,
    )


def reads_as_order(context: Context, text: str) -> bool:
    """Whether a text with no command before it begins with one of the game's own words."""
    if not context.is_playing or not context.has_rules:
        return False
    game, first = context.edition.game, fold(text).partition(" ")[0].rstrip(":,")
    names = Names.of(game.vocabulary(context.edition.load(context.match.course.state)))
    return first in game.grammar.openers or names.exactly(first) is not None


VERBS = (
    Verb(
        "order", order, argument="orders", required=True, offers=continuations, aliases=("orders",)
    ),
    Verb("undo", undo),
)
