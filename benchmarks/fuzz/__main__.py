"""`python -m benchmarks.fuzz TARGET [SECONDS]`, after `pip install atheris`.

It fails on the first input that crashes or is too slow, and saves that input in the current folder.
Give the saved file in place of SECONDS to run it again.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import atheris

UNWATCHED = [
    *("bot.engine.routes", "bot.games.punic_wars.atlas", "bot.games.punic_wars.hexmap"),
    *("bot.games.rome_at_war.grid", "bot.referee.editions.looks", "bot.render.maps", "bot.store"),
]
"""They read no input, and their loops would take most of the time if they reported coverage."""

with atheris.instrument_imports(include=["bot"], exclude=UNWATCHED, enable_loader_override=False):
    from benchmarks.fuzz.targets import TARGETS, Target

SECONDS = 600
SLOWDOWN = 10
"""How many times its limit an input may take, since code that reports its coverage is slow."""
MEGABYTES = 500


def fuzz(target: Target, arguments: list[str]) -> None:
    def run(data: bytes) -> None:
        text, began = _text(data, target.longest), process_time()
        target.read(text)
        if (taken := process_time() - began) > SLOWDOWN * target.seconds:
            raise TimeoutError(f"{taken:.1f} s for {text[:200]!r}, of {len(text):,} characters")

    atheris.Setup(["fuzz", f"-rss_limit_mb={MEGABYTES}", "-timeout=300", *arguments], run)
    atheris.Fuzz()


def _text(data: bytes, longest: int) -> str:
    """What stands between two NULs is repeated up to the longest input that is admitted.

    A fuzzer left to itself seldom finds the long, repetitive inputs that make parsers slow.
    """
    before, *others = data.decode(errors="ignore").split("\0", 2)
    if len(others) < 2 or not others[0]:
        return "".join([before, *others])[:longest]
    repeated, after = others
    times = max(longest - len(before) - len(after), 0) // len(repeated)
    return (before + repeated * times + after)[:longest]


def main(name: str = "", length: str = str(SECONDS)) -> None:
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nTARGET is one of: {', '.join(TARGETS)}.")
    target = TARGETS[name]()
    if not length.isdecimal():
        return fuzz(target, [length])
    with TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for n, seed in enumerate(target.seeds):
            (corpus / str(n)).write_text(seed, "utf-8")
        words = {word.encode() for seed in target.seeds for word in seed.split() if len(word) < 30}
        escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(words))
        dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
        limits = [f"-max_total_time={length}", "-max_len=1000", "-print_final_stats=1"]
        return fuzz(target, [*limits, f"-dict={dictionary}", str(corpus)])


if __name__ == "__main__":
    main(*sys.argv[1:])
