"""Small pieces of English that the terminal and Discord share."""

from collections.abc import Iterable

ARXIV_NOTICE = (
    "Thank you to arXiv for use of its open access interoperability. This product was not reviewed or approved by, "
    "nor does it necessarily express or reflect the policies or opinions of, arXiv."
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def joined(items: Iterable[str], last: str = "and") -> str:
    """ "Ada, Omar and Mia", without repeats."""
    *head, tail = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters, cut between words where that loses little."""
    if len(text) <= limit:
        return text
    cut = text[: limit - 1]
    head = cut.rpartition(" ")[0]
    return (head if len(head) > limit * 0.8 else cut).rstrip(" ,;:\n") + "…"
