"""The one family of expected failures. Every layer may import it."""


class BylineError(Exception):
    """An expected failure. Its message is plain text that names the cause, and any remedy."""


class UserError(BylineError):
    """Its message may be shown to whoever gave the command."""


class OperatorError(BylineError):
    """Its message may name paths and settings, so it goes only to the log and the terminal."""
