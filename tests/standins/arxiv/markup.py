"""The XML that all of arXiv's interfaces share."""

from xml.sax.saxutils import escape

from aiohttp import web

ATOM = "http://www.w3.org/2005/Atom"
ARXIV = "http://arxiv.org/schemas/atom"
DC = "http://purl.org/dc/elements/1.1/"


def tag(name: str, text: object) -> str:
    """An element holding text, or nothing when there is no text."""
    return f"<{name}>{escape(str(text))}</{name}>" if text else ""


def xml(body: str, content_type: str, status: int = 200) -> web.Response:
    text = f"<?xml version='1.0' encoding='UTF-8'?>\n{body}\n"
    return web.Response(body=text.encode(), status=status, headers={"Content-Type": content_type})
