"""The ways in which a request to arXiv goes wrong."""

from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web

FAULTS = {
    "403": "access denied",
    "406": "refused at the edge, with no body",
    "429": '"Rate exceeded.", without Retry-After',
    "500": "a server error, which the query API words as an error feed",
    "503": "a gateway timeout, with Retry-After",
    "rate200": '"Rate exceeded." with status 200',
    "html": "a web page with status 200",
    "empty": "a valid answer without its papers",
    "truncated": "the first two thirds of the answer",
    "redirect": "a 302 to the same address",
    "hang": "no answer, ever",
    "drop": "the connection is aborted; aiohttp repeats a GET once by itself, so it takes two to raise",
    "error_feed": 'status 200 and one entry titled "Error"; waits for a request to the query API',
    "bad_token": "badResumptionToken; waits for a request with a resumptionToken",
}
PLAIN_ANSWERS = {
    "403": (403, "<html><body>Access denied</body></html>", "text/html"),
    "406": (406, "", "text/plain"),
    "429": (429, "Rate exceeded.", "text/plain"),
    "500": (500, "Internal Server Error", "text/plain"),
    "503": (503, "first byte timeout", "text/plain"),
    "rate200": (200, "Rate exceeded.", "text/plain"),
    "html": (200, "<!DOCTYPE html><html><body>Please try later.<br>", "text/html"),
}


class Fault(NamedTuple):
    kind: str
    path: str
    retry_after: int
    when: Callable[[dict[str, str]], object] | None

    def applies(self, path: str, query: dict[str, str]) -> bool:
        if self.kind == "error_feed" and path != "/api/query":
            return False
        if self.kind == "bad_token" and "resumptionToken" not in query:
            return False
        # A whole segment, so that "/a" means the author feeds and not "/api" or "/atom" too.
        under_path = f"{path}/".startswith("/a/" if self.path == "/a" else self.path)
        return under_path and (self.when is None or bool(self.when(query)))

    def plain_answer(self) -> web.Response:
        status, text, content_type = PLAIN_ANSWERS[self.kind]
        headers = {"Retry-After": str(self.retry_after)} if status == 503 else {}
        return web.Response(status=status, text=text, content_type=content_type, headers=headers)
