"""Looking things up: `rules` and `help`."""

from bot.engine.names import Names, find, fold, take
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.hearing import Hearing
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE


async def help_(hearing: Hearing, verb: str) -> None:
    commands = Names.of(verbs(hearing, verb))
    if verb and hearing.has_game and not commands.beginning(verb):
        await rules(hearing, verb)  # Such as `help attack`.
    elif verb:
        name = find(verb, "command", commands)
        hearing.answer(REFEREE("help.one", REFEREE(f"manual.{name}").split("\n")))
    else:
        hearing.answer(REFEREE("help.all"))


async def rules(hearing: Hearing, text: str) -> None:
    library, words = hearing.library, text.split()
    name = hearing.match.game if hearing.has_game else None
    # In a game, `rules Hannibal` asks about the leader unless the game is named in full.
    if words and (
        words[0].lower() in library.boxes or (not name and library.names.beginning(words[0]))
    ):
        name = take(words, "game", library.names)
    if not name and len(library.boxes) > 1:
        raise Refusal("which_rulebook", games=list(library.boxes))
    box, topic = library.boxes[name or next(iter(library.boxes))], " ".join(words)
    if not fold(topic):
        hearing.answer(REFEREE("help.contents", box.cover, box.rulebook.chapters))
    elif passage := box.rulebook.look_up(topic):
        hearing.answer(passage)
    else:
        raise NotUnderstood("no_such_rule", topic=topic)


def verbs(hearing: Hearing, _: str) -> list[str]:
    return sorted(REFEREE.macros("manual"))


def topics(hearing: Hearing, _: str) -> list[str]:
    boxes = hearing.library.boxes
    if hearing.has_game:
        return [chapter.title for chapter in boxes[hearing.match.game].rulebook.chapters]
    return [f"{name} {c.title}" for name, box in boxes.items() for c in box.rulebook.chapters]


VERBS = (
    Verb("rules", rules, argument="topic", offers=topics, aliases=("rule",)),
    Verb("help", help_, About.OPEN, "command", offers=verbs),
)
