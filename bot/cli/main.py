"""The `byline` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bot.formats.exports import ExportFormat
from bot.rules.listing import ListOrder
from bot.rules.papers.periods import FIRST_YEAR, LAST_YEAR

app = typer.Typer(
    help=(
        "A Discord bot that follows arXiv authors. Settings come from the environment or from .env."
    ),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, the token among them
)

ListFormat = StrEnum("ListFormat", ["table", *(form.value for form in ExportFormat)])  # type: ignore[misc]
TABLE = ListFormat("table")
FormatOption = Annotated[
    ListFormat,
    Option("--format", case_sensitive=False, help="How to print it."),
]
DoubtfulOption = Annotated[
    bool, Option("--doubtful", help="List the papers that only may be theirs.")
]
CategoryOption = Annotated[str, Option(help="Only this subject or archive.", show_default=False)]


def main() -> None:
    # Windows gives a redirected output its legacy code page, which lacks most of arXiv's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app()


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"byline {version('byline-bot')}")
        raise typer.Exit


@app.callback()
def common_options(
    version: Annotated[
        bool,
        Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version and exit.",
        ),
    ] = False,
) -> None:
    """Declares the options that come before a subcommand."""


@app.command()
def run() -> None:
    """Run the bot."""
    from bot.cli import run, terminal

    terminal.execute(run.run)


@app.command()
def demo() -> None:
    """Take a tour, with no account and no network."""
    from bot.cli import demo, terminal

    terminal.execute(demo.run)


@app.command()
def papers(
    name: Annotated[list[str], Argument(help="A name, an ORCID or an arXiv author id.")],
    form: FormatOption = TABLE,
    offline: Annotated[bool, Option("--offline", help="Use only what is stored.")] = False,
    paper: Annotated[str | None, Option(help="Only the namesake who wrote this paper.")] = None,
    category: CategoryOption = "",
    year: Annotated[
        int | None, Option(min=FIRST_YEAR, max=LAST_YEAR, help="Only this year.")
    ] = None,
    keyword: Annotated[str, Option(help="Only papers with these words.", show_default=False)] = "",
    max_authors: Annotated[
        int | None,
        Option(min=1, max=10_000, help="Leave out papers with more."),
    ] = None,
    sort: Annotated[
        ListOrder,
        Option(case_sensitive=False, help="What comes first."),
    ] = ListOrder.newest,
    doubtful: DoubtfulOption = False,
) -> None:
    """List an author's papers, newest first."""
    from bot.cli import papers, terminal

    request = papers.PapersRequest(
        name=" ".join(name),
        paper=paper,
        category=category,
        year=year,
        keyword=keyword,
        max_authors=max_authors,
        order=sort,
        form=_export_format(form),
        offline=offline,
        doubtful=doubtful,
    )
    terminal.execute(papers.run, request)


@app.command()
def group(
    channel: Annotated[int, Argument(min=1, max=2**63 - 1, help="Discord's id of a channel.")],
    form: FormatOption = TABLE,
    since: Annotated[str, Option(help="The first year, month or day: 2025-03-01.")] = "",
    until: Annotated[str, Option(help="The last year, month or day.")] = "",
    category: CategoryOption = "",
    title: Annotated[str, Option(help="The heading, in place of 'Publications'.")] = "",
    doubtful: DoubtfulOption = False,
    extra: Annotated[
        list[Path] | None,
        Option(metavar="FILE.bib", help="Add this file's entries, which may correct listed ones."),
    ] = None,
) -> None:
    """List the papers of everyone tracked in a channel, newest first."""
    from bot.cli import group, terminal

    request = group.GroupRequest(
        channel, since, until, category, title, _export_format(form), doubtful, extra or []
    )
    terminal.execute(group.run, request)


def _export_format(form: ListFormat) -> ExportFormat | None:
    return None if form == TABLE else ExportFormat(form)


@app.command()
def status() -> None:
    """Show whether the bot is working. Exits 1 if writes fail, or polls have for a day."""
    from bot.cli import status, terminal

    terminal.execute(status.run)


@app.command()
def doctor() -> None:
    """Check the database, arXiv, the token and the channels, and say how to mend each."""
    from bot.cli import doctor, terminal

    terminal.execute(doctor.run)


@app.command()
def backup(path: Annotated[Path, Argument(help="The file to write.")]) -> None:
    """Write a consistent copy of the database, even while the bot runs."""
    from bot.cli import backup, terminal

    terminal.execute(backup.run, path)


@app.command()
def load(
    files: Annotated[list[Path], Argument(help="JSON records: plain, gzip or zip.")],
    whole: Annotated[bool, Option("--whole", help="The files are arXiv's whole snapshot.")] = False,
) -> None:
    """Fill the index from arXiv's JSON snapshot or from exported records."""
    from bot.cli import load, terminal

    terminal.execute(load.run, files, whole)


@app.command()
def mirror() -> None:
    """Fill the index with all of arXiv, through OAI-PMH."""
    from bot.cli import mirror, terminal

    terminal.execute(mirror.run)
