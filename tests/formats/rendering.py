"""An export as one piece, for tests that read it whole."""

from bot.formats.exports import stream


def render(papers, form, **details):
    return b"".join(stream(papers, form, **details))
