"""What all subcommands share: the settings, the output streams and the exit statuses."""

import asyncio
import logging
import re
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, NoReturn, ParamSpec

from bot.errors import BylineError, OperatorError, UserError
from config import settings
from config.settings import Settings, SettingsError

P = ParamSpec("P")

TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env in this folder."""
NO_TOKEN = f"DISCORD_TOKEN is not set. To get one:\n{TOKEN_STEPS}"
WRONG_TOKEN = f"Discord rejected DISCORD_TOKEN. To get a new one:\n{TOKEN_STEPS}"

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class UsageError(OperatorError):
    """A wrong call or setting."""


def execute(
    command: Callable[Concatenate[Settings, P], Coroutine[Any, Any, None]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run a subcommand with the settings, and turn an expected failure into its exit status."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    try:
        asyncio.run(command(settings.load(), *args, **kwargs))
    except (SettingsError, UsageError) as error:
        fail(str(error), 2)
    except BylineError as error:
        fail(str(error), 1)


@contextmanager
def arguments() -> Iterator[None]:
    """Report a UserError in this block as a wrong argument, with exit status 2."""
    try:
        yield
    except UserError as error:
        raise UsageError(error) from error


def fail(message: str, status: int) -> NoReturn:
    note(message)
    sys.exit(status)


def note(message: str) -> None:
    print(inert(message), file=sys.stderr)


def inert(text: str) -> str:
    """The text with its control characters replaced, so that it cannot command the terminal."""
    return _CONTROL.sub("\ufffd", text)
