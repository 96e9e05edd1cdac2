"""Taking the record away: `export`."""

import re

from bot.engine.names import Names, find, fold
from bot.engine.refusals import Refusal
from bot.referee.history import parts
from bot.referee.history.exports import LONGEST_TOLD, Form
from bot.referee.messages import ChronicleFile, Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.render.wording import REFEREE

_FORMS = {"page": Form.PAGE, "markdown": Form.FORUM, "csv": Form.ROLLS, "ledger": None}
_NAMES = Names.with_aliases(
    {
        "page": ("html", "chronicle"),
        "markdown": ("md", "forum"),
        "csv": ("rolls", "dice", "spreadsheet"),
        "ledger": ("jsonl",),
    }
)
_LATER_PARTS = re.compile(r"from (\d{1,9}) to (\d{1,9})")


async def export(context: Context, text: str) -> None:
    """The ledger always comes first: whatever is told from it can then be checked."""
    if later := _LATER_PARTS.fullmatch(fold(text)):
        await _in_parts(context, None, int(later[1]), int(later[2]))
        return
    asked = find(text.removeprefix("as "), "export", _NAMES) if text else "page"
    ledger, form = context.writer.ledger, _FORMS[asked]
    if not (whole := await parts.whole(context.ledgers, ledger.id, ledger.n)):
        await _in_parts(context, form, 0, ledger.n)
        return
    files: list[Document | ChronicleFile] = [whole]
    is_told = ledger.n < LONGEST_TOLD
    if form and is_told:
        stem = "rolls" if form is Form.ROLLS else "chronicle"
        files.append(ChronicleFile(f"{stem}-{ledger.id}.{form}", ledger.id, ledger.n))
    has_others = await context.ledgers.count_in(ledger.channel) > 1
    names, untold = [file.name for file in files], None if is_told else form
    context.answer(
        REFEREE("export.exported", asked, ledger, names, has_others, untold),
        buttons=[
            context.button(f"export {name}", f"export {name}")
            for name, other in _FORMS.items()
            if other and name != asked and is_told
        ],
        files=files,
    )


async def _in_parts(context: Context, untold: Form | None, first: int, end: int) -> None:
    ledger = context.writer.ledger
    if not first <= end <= ledger.n:
        raise Refusal("not_an_entry", last=ledger.n)
    made = {
        part: file async for part, file in parts.in_parts(context.ledgers, ledger.id, first, end)
    }
    (last,) = await context.ledgers.entries(ledger.id, end, end)
    following = max(made).last + 1
    more = f"export from {following} to {end}" if following <= end else ""
    context.answer(
        REFEREE("export.in_parts", list(made), last, more, untold),
        buttons=[context.button(str(REFEREE("export.more")), more)] if more else [],
        files=made.values(),
    )


VERBS = (Verb("export", export, About.LATEST, "form", offers=lambda *_: list(_FORMS)),)
