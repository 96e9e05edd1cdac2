"""Taking the record away: `export`."""

from bot.engine.names import Names, find
from bot.referee.history.exports import Form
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


async def export(context: Context, text: str) -> None:
    """The ledger always comes first: whatever is told from it can then be checked."""
    asked = find(text.removeprefix("as "), "export", _NAMES) if text else "page"
    ledger = context.writer.ledger
    lines = await context.ledgers.export(ledger.id)
    files: list[Document | ChronicleFile] = [Document(f"ledger-{ledger.id}.jsonl", lines.encode())]
    if form := _FORMS[asked]:
        stem = "rolls" if form is Form.ROLLS else "chronicle"
        files.append(ChronicleFile(f"{stem}-{ledger.id}.{form}", ledger.id, ledger.n))
    has_others = len(await context.ledgers.all_in(ledger.channel)) > 1
    context.answer(
        REFEREE("export.exported", asked, ledger, [file.name for file in files], has_others),
        buttons=[
            context.button(f"export {name}", f"export {name}")
            for name, form in _FORMS.items()
            if form and name != asked
        ],
        files=files,
    )


VERBS = (Verb("export", export, About.LATEST, "form", offers=lambda *_: list(_FORMS)),)
