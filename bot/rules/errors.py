"""The family of expected failures."""


class BylineError(Exception):
    """A failure whose message is a plain-text sentence for the user: it names the cause, and the remedy if any."""
