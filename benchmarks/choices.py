"""Shows that choices are complete and sound, in every scenario: `python -m benchmarks.choices`.

In some games the computer plays both sides, and each of its orders must be found among the
choices, to the same effect. In as many more, both sides take choices at random, and must never be
refused or at a dead end.
"""

import argparse
from statistics import median, quantiles

from bot.referee.library import Edition
from bot.referee.referee import shipped_library
from tests.games.choosing import build_computers_orders, play_by_choices


def measure(edition: Edition, seeds: range) -> str:
    """The cells of a scenario's row."""
    built = sum(len(build_computers_orders(edition, seed)) for seed in seeds)
    timings: list[float] = []
    for seed in seeds:
        play_by_choices(edition, seed, timings=timings)
    middle, high = median(timings) * 1000, quantiles(timings, n=20)[-1] * 1000
    return f"{built:,} | {len(timings):,} | {middle:.1f} | {high:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="games or scenarios; by default, all")
    parser.add_argument("--games", type=int, default=20, help="of each scenario, each way")
    args = parser.parse_args()
    print("| Scenario | Orders built | Lists chosen from | Median ms of CPU | 95% |")
    print("|---|---|---|---|---|")
    for game, box in shipped_library().boxes.items():
        for scenario in box.cover.scenarios:
            if not args.only or {game, scenario} & set(args.only):
                cells = measure(box.edition(scenario), range(1, args.games + 1))
                print(f"| `{game} {scenario}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
