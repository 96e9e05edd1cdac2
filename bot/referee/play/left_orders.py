"""Reads what follows `standing` and `later`. Replay reads it again, once its seal is opened."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from bot.dice.readings import FIRST_READING
from bot.engine import standing
from bot.engine.envoys import Envoys
from bot.engine.instructions import Queue
from bot.engine.names import Names, fold
from bot.engine.play import Play
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.runner import read
from bot.engine.standing import StandingOrder
from bot.referee.library import Edition

MOST_WORDS = 80
"""In a standing order. Each is sought among all the game's names."""

CLEAR = re.compile(r"(?:clear|cancel|remove)(?: all| (\d{1,3}))?")
_FOR_TURN = re.compile(r"(?:(?:in|for|turn|year)\s+)*(\d{1,4})(?:\s*bc)?\s*[:,;\n]", re.IGNORECASE)


def without_side(text: str, sides: list[str]) -> tuple[str | None, str]:
    """One who holds both seats can begin with the side that he means."""
    found = re.match(r"\W*(\w+)[\s:,]*", text)
    return (
        (fold(found[1]), text[found.end() :]) if found and fold(found[1]) in sides else (None, text)
    )


def read_standing(
    edition: Edition, war: Play[Any, Any], side: str, text: str, n: int
) -> StandingOrder:
    game = edition.game
    words, condition, this_turn = standing.split_terms(text)
    if len(words.split()) > MOST_WORDS and war.reading > FIRST_READING:
        raise Refusal("standing_too_long", most=MOST_WORDS)
    words, alternative = standing.split_otherwise(words)
    stance, named, literal = _read_stance(edition, war, side, words)
    ours, theirs = (game.subjects(war, each) for each in (side, game.enemy(side)))
    named, against = standing.split_enemy(named, ours, theirs)
    subjects = standing.subjects_in(named, ours, Names.of(game.vocabulary(war)))
    otherwise = None
    if alternative is not None:
        otherwise = standing.read_otherwise(alternative, condition, _stances(edition))
    turn = game.view(war).turn if this_turn else None
    return StandingOrder(n, stance, literal, subjects, condition, turn, against, otherwise)


def read_ahead(edition: Edition, war: Play[Any, Any], side: str, text: str, n: int) -> Queue:
    game, turn = edition.game, None
    if found := _FOR_TURN.match(text):
        turn, text = game.turn_of(war, int(found[1])), text[found.end() :]
        if turn < game.view(war).turn:
            raise Refusal("turn_has_passed")
    return Queue(side, [str(line.order) for line in read(game, war, side, text)], n=n, turn=turn)


def _read_stance(
    edition: Edition, war: Play[Any, Any], side: str, words: str
) -> tuple[str, str, bool]:
    """The stance, the names beside it, and whether it is a sealed order to be tried as written."""
    game, tokens = edition.game, words.split()
    for start, token in enumerate(tokens):
        if token in game.grammar.openers:
            with suppress(NotUnderstood):
                order = game.parse(war, side, " ".join(tokens[start:]))
                if isinstance(order, Envoys):
                    raise Refusal("no_standing_bid")
                if order.secret:
                    return str(order), " ".join(tokens[:start]), True
    return *standing.split_stance(words, _stances(edition)), False


def _stances(edition: Edition) -> Mapping[str, Iterable[str]]:
    return {name: billing.aliases for name, billing in edition.cover.stances.items()}
