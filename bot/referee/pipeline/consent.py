"""Gathers the consent of everyone whose secrets or cards a command would open or take away."""

from collections.abc import Iterable

from bot.referee.pipeline.context import Context
from bot.referee.results import Consented
from bot.referee.state.snapshot import Closing


def is_given(
    context: Context, command: str, needed: Iterable[str], words: str = "audit.consent_needed"
) -> bool:
    """If it is not, this asks for it. Each agrees by sending the command, with no entry between.

    `needed` are holders. In a game with no rules, nobody can answer for a seat that has not lapsed.
    """
    writer, user = context.writer, context.command.user
    earlier = writer.snapshot.closing
    goes_on = earlier and (earlier.n, earlier.command) == (writer.ledger.n, command)
    willing = [*(earlier.users if earlier and goes_on else ()), user]
    users = (context.user_of(holder) for holder in needed if context.has_say(holder))
    awaited = sorted({each for each in users if each} - set(willing))
    if not awaited or (context.is_moderator and not context.is_other_game):
        return True
    writer.snapshot.closing = Closing(list(dict.fromkeys(willing)), writer.next_n, command)
    writer.enter("consent", Consented(context.author, awaited))
    told = context.words(words, context.command.name, awaited, command)
    label = "agree" if "<@" in command else command
    context.announce(told, pings=awaited, buttons=[context.button(label, command)])
    return False
