"""`python -m benchmarks.patterns`: looks for backtracking in every regular expression in bot/.

For each pattern it makes texts that match, repeats each short piece of them to a command's length,
and spoils the end. Patterns that are put together as a command runs are left to benchmarks.fuzz.
"""

import ast
import importlib
import pkgutil
import re
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from re import _parser  # The only way to a pattern's structure.
from time import process_time
from types import ModuleType

import bot
from bot.referee.pipeline.parse import LONGEST_COMMAND

SLOW = 0.05
"""Seconds for one text."""
EXAMPLES, TEXTS = 30, 300
"""For each pattern."""

_SCANS = ("search", "sub", "split", "findall", "finditer")
_METHODS = (*_SCANS, "match", "fullmatch")
_CHARACTERS = "a1 \n\t_-+.,:;*#`'\"\\<(A"


def patterns() -> Iterator[tuple[str, re.Pattern[str], str]]:
    """Each with its place, and the costliest way in which its module applies it."""
    seen = set()
    for found in pkgutil.walk_packages(bot.__path__, "bot."):
        if not found.name.endswith("__main__"):
            for name, pattern, method in _patterns_in(importlib.import_module(found.name)):
                if isinstance(pattern.pattern, str) and (pattern, method) not in seen:
                    seen.add((pattern, method))
                    yield f"{found.name}.{name}", pattern, method


def _patterns_in(module: ModuleType) -> Iterator[tuple[str, re.Pattern[str], str]]:
    source = Path(module.__file__ or "").read_text("utf-8")
    for name, value in vars(module).items():
        scans = re.search(rf"\b{name}\.(?:{'|'.join(_SCANS)})\(", source)
        whole = f"{name}.fullmatch(" in source
        for each in value if isinstance(value, tuple) else [value]:
            if isinstance(each, re.Pattern):
                yield name, each, "findall" if scans else "fullmatch" if whole else "match"
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), method), [ast.Constant(text), *_]):
                if method in _METHODS:
                    how = "findall" if method in _SCANS else method
                    yield f"line {node.lineno}", re.compile(text), how


def _example(parts: list, rng: Random) -> str:
    """A text that follows the pattern, but for its anchors and what it looks ahead or back at."""
    text = ""
    for kind, value in parts:
        match str(kind):
            case "LITERAL":
                text += chr(value)
            case "BRANCH":
                text += _example(rng.choice(value[1]), rng)
            case "SUBPATTERN":
                text += _example(value[-1], rng)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                times = rng.randint(value[0], min(value[1], value[0] + 2))
                text += "".join(_example(value[2], rng) for _ in range(times))
            case "IN" | "ANY" | "NOT_LITERAL":
                one = re._compiler.compile(_parser.SubPattern(_parser.State(), [(kind, value)]))
                text += rng.choice([c for c in _CHARACTERS if one.match(c)] or ["a"])
    return text


def _pumped(pattern: re.Pattern[str]) -> list[tuple[str, str, str]]:
    rng, parts = Random(0), _parser.parse(pattern.pattern, pattern.flags)
    texts = {
        (example[:start], example[start : start + length], end)
        for example in (_example(parts, rng) for _ in range(EXAMPLES))
        for start in range(len(example))
        for length in (1, 2, 4, len(example))
        for end in ("\0", "\n§")
    }
    plain = [("", character, "§") for character in _CHARACTERS]
    return plain + rng.sample(sorted(texts), min(len(texts), TEXTS))


def _seconds(apply: Callable[[str], object], text: str) -> float:
    began = process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, 1)
    try:
        apply(text)
    except KeyboardInterrupt:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return process_time() - began


def main() -> None:
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    checked = slow = 0
    for place, pattern, method in patterns():
        checked += 1
        for before, piece, end in _pumped(pattern):
            text = before + piece * (LONGEST_COMMAND // len(piece)) + end
            if (taken := _seconds(getattr(pattern, method), text)) > SLOW:
                print(f"{place}: {taken:.2f} s to {method} {before!r} + {piece!r} × n + {end!r}")
                slow += 1
                break
    print(f"{checked} patterns, of which {slow} are slow.")
    sys.exit(bool(slow))


if __name__ == "__main__":
    main()
