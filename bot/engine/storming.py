"""An assault on a city, as the runner sees it: it may fail, and may be tried again."""

from collections.abc import Iterable

from bot.engine.events import Engaged, Event
from bot.engine.steps import Order


class Storming(Order, frozen=True):
    """The lines after it count on the city's fall, so they are handed back if it holds."""

    @property
    def persists(self) -> bool:
        """Whether it is given again for as long as the city holds and the rules allow."""
        return False


def has_fallen(side: str, events: Iterable[Event]) -> bool | None:
    """Whether the side won the last fight among these events. None if there was none."""
    fights = [event for event in events if isinstance(event, Engaged)]
    return fights[-1].winner == side if fights else None
