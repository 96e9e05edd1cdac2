"""Shows that choices are complete and sound, in every scenario: `python -m benchmarks.choices`.

In some games the computer plays both sides, and each of its orders must be found among the
choices, to the same effect. In as many more, a player takes choices at random through `options`
and `order`, and must never be refused or at a dead end.
"""

import argparse
import asyncio
from random import Random

from bot.chat.selfplay import SelfPlay, Stuck, seeded_referee
from bot.referee.referee import shipped_library
from tests.games.choosing import build_computers_orders


async def play_at_random(game: str, scenario: str, seed: int, most: int | None = None) -> int:
    """To the end, or for so many orders. Gives how many were played."""
    rng, played = Random(seed), 0
    async with seeded_referee(seed) as referee:
        send = SelfPlay(referee, game, scenario, seed).send
        await send("ann", f"new {game} {scenario}")
        for side in referee.library.boxes[game].game.sides:
            reply = await send(side, f"join {side}")
        while not reply.winner and played != most:
            user, chosen = reply.waiting[0].user, None
            while not (chosen and chosen.complete and rng.random() < 0.6):
                draft = chosen.draft if chosen else ""
                if choices := (await send(user, f"options {draft}")).choices:
                    chosen = rng.choice(choices)
                elif chosen and chosen.complete:
                    break
                else:
                    raise Stuck(f"`{draft}` is a dead end, with seed {seed}")
            reply = await send(user, f"order {chosen.draft}")
            played += 1
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="games or scenarios; by default, all")
    parser.add_argument("--games", type=int, default=20, help="of each scenario, each way")
    args = parser.parse_args()
    seeds = range(1, args.games + 1)
    print("| Scenario | The computer's orders, all built | Random orders, none refused |")
    print("|---|---|---|")
    for game, box in shipped_library().boxes.items():
        for scenario in box.cover.scenarios:
            if not args.only or {game, scenario} & set(args.only):
                edition = box.edition(scenario)
                built = sum(len(build_computers_orders(edition, seed)) for seed in seeds)
                played = sum(asyncio.run(play_at_random(game, scenario, seed)) for seed in seeds)
                print(f"| `{game} {scenario}` | {built:,} | {played:,} |", flush=True)


if __name__ == "__main__":
    main()
