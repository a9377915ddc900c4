"""The manual names every command and option, and no others."""

import re
from pathlib import Path

import pytest
import typer
from discord import app_commands

from bot.chat.cards.help import PAGES
from bot.chat.registry import COMMANDS
from bot.cli.main import app

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(
    (DOCS / page).read_text(encoding="utf-8") for page in ("commands.md", "posts.md", "terminal.md")
)
USAGES = re.findall(r"^\| `((?:/|byline )[^`]+)` \|", MANUAL, re.MULTILINE)
SLASH = [
    command
    for top in COMMANDS
    for command in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    if isinstance(command, app_commands.Command)
]


def slash_usage(command):
    options = (
        option.display_name if option.required else f"[{option.display_name}]"
        for option in command.parameters
    )
    return " ".join([f"/{command.qualified_name}", *options])


def test_the_slash_commands_and_their_options():
    assert {usage for usage in USAGES if usage.startswith("/")} == set(map(slash_usage, SLASH))


@pytest.mark.parametrize("command", SLASH, ids=lambda command: command.qualified_name)
def test_each_choice_of_an_option(command):
    values = (
        choice.value
        for option in command.parameters
        if option.name != "weekday"
        for choice in option.choices
    )
    assert [value for value in values if f"`{value}`" not in MANUAL] == []


def test_the_context_menus():
    menus = [command.name for command in COMMANDS if isinstance(command, app_commands.ContextMenu)]
    assert menus
    assert [name for name in menus if f"**{name}**" not in MANUAL] == []


def test_the_terminal_commands_and_their_options():
    documented = {}
    for usage in (usage for usage in USAGES if usage.startswith("byline ")):
        documented[usage.split()[1]] = {
            *re.findall(r"--[\w-]+", usage),
            *re.findall("[A-Z]+", usage.partition("[")[0]),
        }
    commands = typer.main.get_command(app).commands
    assert documented == {
        name: {
            p.opts[0] if p.param_type_name == "option" else p.name.upper() for p in command.params
        }
        for name, command in commands.items()
    }


def test_help_names_every_other_slash_command():
    text = " ".join(line for page in PAGES.values() for line in page.lines)
    assert [
        command.qualified_name
        for command in SLASH
        if not re.search(rf"/{command.qualified_name}\b", text)
    ] == ["help"]
