"""A battle as it stands, for the battle board."""

from collections.abc import Iterator, Sequence

from bot.engine.view import Arrow, Counter, Tally, View
from bot.games.hannibal import plans
from bot.games.hannibal.battlefield import Battlefield
from bot.games.hannibal.melee import Host
from bot.games.hannibal.position import SECTORS
from bot.games.hannibal.war import War


def of(war: War, area: str, field: Battlefield) -> View:
    arrows = [
        Arrow(host.side, "charge", (f"{host.side} {flank}", f"{field.enemy(host).side} center"))
        for host, flank in field.turned
    ]
    moment = "as deployed"
    for host in field.hosts:
        if plans.beats(host.plan, theirs := field.enemy(host).plan):
            moment = f"{host.plan} beats {theirs}"
    if loser := field.beaten:
        arrows.append(Arrow(loser.side, "retreat", (f"{loser.side} center", f"{loser.side} rear")))
        moment = f"{field.enemy(loser).side.title()} wins"
    return _view(war, area, moment, field.hosts, arrows)


def of_line(war: War, area: str, host: Host) -> View:
    """One side's deployment, while it is still secret."""
    return _view(war, area, f"your line, to {host.plan}" if host.plan else "your line", [host], [])


def _view(war: War, area: str, moment: str, hosts: Sequence[Host], arrows: list[Arrow]) -> View:
    return View(
        title=f"{area}, {war.position.year} BC · {moment}",
        board="battle",
        turn=war.data.scenario.first_year - war.position.year + 1,
        counters=tuple(counter for host in hosts for counter in _counters(host)),
        arrows=tuple(arrows),
        tallies=tuple(
            Tally(name, host.side, value)
            for host in hosts
            for name, value in (("Losses", host.losses), ("Breaks at", host.breaks_at))
        ),
    )


def _counters(host: Host) -> Iterator[Counter]:
    side = host.side
    if host.leader:
        yield Counter(f"{side} leader", side, "leader", 0, host.leader.name, host.factor)
    for sector in SECTORS:
        states = {
            unit: "disorganized" if unit.disorganized else "" for unit in host.sectors[sector]
        }
        for state, lost in (("fled", host.fled), ("destroyed", host.destroyed)):
            states |= {unit: state for unit, where in lost.items() if where == sector}
        for unit in sorted(states, key=lambda unit: unit.id):
            formation = "allied" if unit.allied else ""
            yield Counter(
                f"{side} {sector}",
                side,
                unit.kind,
                0,
                formation=formation,
                grade=unit.grade,
                state=states[unit],
            )
