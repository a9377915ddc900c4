"""The buttons that choose an export's format."""

from bot.chat.reply import Control, button
from bot.formats.exports import ExportFormat

_ROWS = (
    {ExportFormat.bibtex: "BibTeX", ExportFormat.ris: "RIS", ExportFormat.csv: "CSV"},
    {
        ExportFormat.json: "JSON",
        ExportFormat.markdown: "Markdown",
        ExportFormat.html: "HTML",
        ExportFormat.atom: "Atom",
    },
)


def format_rows(*action: object) -> list[list[Control]]:
    """A button for each format, whose id is the action and then the format's value."""
    rows = []
    for labels in _ROWS:
        rows.append([button(label, *action, form.value) for form, label in labels.items()])
    return rows
