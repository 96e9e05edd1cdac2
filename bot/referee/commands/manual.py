"""Looking things up: `rules` and `help`."""

from bot.engine.names import Names, find, fold, take
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.permissions import RIGHTS, Right
from bot.referee.pipeline.verb import About, Verb
from bot.render.wording import REFEREE

PERMISSIONS = "permissions"


async def help_(context: Context, verb: str) -> None:
    commands = Names.of(verbs(context, verb))
    if verb and context.has_rules and not commands.beginning(verb):
        await rules(context, verb)  # Such as `help attack`.
    elif verb:
        name = find(verb, "command", commands)
        context.answer(_permissions() if name == PERMISSIONS else REFEREE(f"manual.{name}"))
    else:
        context.answer(context.words("help.all"))


def _permissions() -> str:
    commands: dict[Right, list[str]] = {}
    for command, right in RIGHTS.items():
        commands.setdefault(right, []).append(command)
    return REFEREE("help.permissions", commands)


async def rules(context: Context, text: str) -> None:
    library, words = context.library, text.split()
    name = context.match.game if context.has_rules else None
    # In a game, `rules Hannibal` asks about the leader unless the game is named in full.
    if words and (
        words[0].lower() in library.boxes or (not name and library.names.beginning(words[0]))
    ):
        name = take(words, "game", library.names)
    if not name and context.is_other_game:
        raise Refusal("no_rules")
    if not name and len(library.boxes) > 1:
        raise Refusal("which_rulebook", games=list(library.boxes))
    box, topic = library.boxes[name or next(iter(library.boxes))], " ".join(words)
    is_played_here = context.has_rules and context.match.game == box.game.name
    rulebook = library.rulebook_for(context.match) if is_played_here else box.rulebook
    if not fold(topic):
        context.answer(
            REFEREE("help.contents", box.cover, rulebook.chapters, rulebook is not box.rulebook)
        )
    elif passage := rulebook.look_up(topic):
        context.answer(passage)
    else:
        raise NotUnderstood("no_such_rule", topic=topic)


def verbs(context: Context, _: str) -> list[str]:
    return sorted([*REFEREE.macros("manual"), PERMISSIONS])


def topics(context: Context, _: str) -> list[str]:
    boxes = context.library.boxes
    if context.has_rules:
        return [chapter.title for chapter in context.library.rulebook_for(context.match).chapters]
    return [f"{name} {c.title}" for name, box in boxes.items() for c in box.rulebook.chapters]


VERBS = (
    Verb("rules", rules, argument="topic", offers=topics, aliases=("rule",)),
    Verb("help", help_, About.OPEN, "command", offers=verbs),
)
