"""Small pieces of English that the terminal and Discord share."""

from collections.abc import Iterable

ARXIV_NOTICE = (
    "Thank you to arXiv for use of its open access interoperability. This product was not reviewed "
    "or approved by, nor does it necessarily express or reflect the policies or opinions of, arXiv."
)


def counted(number: int, noun: str) -> str:
    """The number with its noun: "1 paper" or "1,200 papers"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def joined(items: Iterable[str], last: str = "and") -> str:
    """The items as in "Ada, Omar and Mia", without repeats."""
    distinct = list(dict.fromkeys(items))
    if len(distinct) < 2:
        return "".join(distinct)
    return f"{', '.join(distinct[:-1])} {last} {distinct[-1]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters, cut between words where that loses little."""
    if len(text) <= limit:
        return text
    cut = text[: limit - 1]
    whole_words = cut.rpartition(" ")[0]
    if len(whole_words) > limit * 0.8:
        cut = whole_words
    return cut.rstrip(" .,;:\n") + "…"
