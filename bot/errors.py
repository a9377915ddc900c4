"""The one family of expected failures. Every layer may import it."""

from collections.abc import Sequence


class BylineError(Exception):
    """An expected failure. Its message is plain text that names the cause, and any remedy."""


class UserError(BylineError):
    """Its message may be shown to whoever gave the command."""


class MisspeltError(UserError):
    """A name was not found. `suggestions` are those that its message offers in its place."""

    def __init__(self, message: str, typed: str, suggestions: Sequence[str]) -> None:
        super().__init__(message)
        self.typed = typed
        self.suggestions = suggestions


class OperatorError(BylineError):
    """Its message may name paths and settings, so it goes only to the log and the terminal."""
