"""A reply to the bot is often only chat. Chat must run nothing, and be answered in a line."""

from msgspec.structs import replace

from bot.chat.discord.addressing import Addressed, Manner
from bot.chat.discord.notices import notice
from bot.referee.messages import Button, Command, Message, Reply
from bot.referee.pipeline import parse
from bot.referee.pipeline.verbs import VERB_NAMED


def reason_not_to_run(said: Addressed) -> str | None:
    """The hint to give, if the message should not even be shown to the referee."""
    match said.manner:
        case Manner.COMMAND:
            return None
        case Manner.HIDDEN_BY_ROLE:
            return notice("role_mentioned")
        case Manner.HIDDEN_IN_REPLY:
            return notice("reply_hidden")
    if said.manner is Manner.CHAT or "?" in said.text or not any(map(str.isalpha, said.text)):
        return notice("taken_for_chat")
    sentence = parse.read(said.text)
    verb = VERB_NAMED.get(sentence.verb)
    # "Close!", said of a roll, must not close the record.
    if said.manner is Manner.REPLY and verb and verb.final:
        return notice("taken_for_chat") if sentence.rest else notice("final_in_reply", verb.name)
    return None


def is_to_play(command: Command, reply: Reply) -> bool:
    """Whether he has an order to give, which nobody has in a game with no rules."""
    return any(waiting.user == command.user and waiting.options for waiting in reply.waiting)


def softened(command: Command, refusal: Reply) -> list[Message]:
    """What to say for a refusal of what may have been chat. With nothing, a hint will do."""
    if not is_to_play(command, refusal):
        first = refusal.messages[0]
        cause = first.text.partition("\n")[0]
        brief = replace(first, text=cause, bare_text=None, buttons=[], menus=[], files=[])
        return [brief] if refusal.understood else []
    if refusal.understood:
        return refusal.messages
    # It may be a mistyped order. A preview explains the mistake, and can never play it.
    why = Button(notice("why"), f"preview {command.text}", refusal.ledger)
    return [Message(channel=command.channel, text=notice("not_an_order"), buttons=[why])]
