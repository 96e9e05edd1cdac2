"""What games read from their data files. Players can change those, so every number has bounds."""

from collections.abc import Container, Iterable
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Shift = Annotated[int, Meta(ge=-20, le=20)]


class Printed(Struct, frozen=True, forbid_unknown_fields=True):
    """Anything read from a data file."""


def require(kind: str, names: Iterable[object], known: Container[object]) -> None:
    """Every name in a file must lead somewhere."""
    for name in names:
        if name not in known:
            raise ValueError(f"no {kind} is called {name!r}")
