"""The ledger inside a page."""

from collections.abc import Iterator
from io import BytesIO

from markupsafe import Markup

_OPENS, _CLOSES = '<script type="application/jsonl" id="ledger">', "</script>"


def embed(export: bytes) -> Iterator[Markup]:
    """Line by line, since a long ledger is megabytes.

    A `<` can stand only in a string, where its escape reads and hashes the same.
    """
    yield Markup(f"{_OPENS}\n")
    for line in BytesIO(export):
        yield Markup(line.decode().replace("<", "\\u003c"))
    yield Markup(_CLOSES)


def ledger_in(text: str) -> str:
    """A page's ledger, each entry on the line that it has there. Other text is left as it is."""
    if not text.lstrip().startswith("<"):
        return text
    before, _, rest = text.partition(_OPENS)
    return "\n" * before.count("\n") + rest.partition(_CLOSES)[0]
