"""Dice for tests: with faces that are given, or seeded."""

from random import Random

from bot.dice.rolls import Dice


def scripted(*faces):
    remaining = iter(faces)
    return Dice(lambda sides: next(remaining))


def seeded(seed=0):
    luck = Random(seed)
    return Dice(lambda sides: luck.randint(1, sides))
