"""Putting anyone's text into Discord's markdown so that it stays text, and fits."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from bot.rules import tex
from bot.rules.wording import shortened

# discord.py's own escaping leaves mentions, lists and some links live.
_MARKUP = re.compile(
    r"""[\\*_~|`\[\]<]
    | :(?=\S)                                  # links, emoji and commands
    | (?<=arxiv)\.(?=org) | (?<=discord)\.(?=gg|com)
    | ^[>\#+-]""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)\.(?= )", re.MULTILINE)
_EVERYONE = re.compile(r"@(?=everyone|here)")
_EMPHASIS = {tex.Style.PLAIN: "", tex.Style.ITALIC: "*", tex.Style.BOLD: "**"}


def escape(text: str) -> str:
    return _EVERYONE.sub("@\u200b", _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text)))


def plain(text: str, limit: int) -> str:
    """Escaped, and at most `limit` characters with the escapes."""
    return _longest(lambda length: escape(shortened(text, length)), limit)


def title(text: str, limit: int) -> str:
    return plain(tex.readable(text), limit) or "Untitled"


def prose(text: str, limit: int) -> str:
    """TeX made readable, with its emphasis."""
    spans = tex.spans(text)
    whole = "".join(span.text for span in spans)

    def render(length: int) -> str:
        shown, start, pieces = shortened(whole, length), 0, []
        for span in spans:
            piece, start = shown[start : start + len(span.text)], start + len(span.text)
            mark = _EMPHASIS[span.style] if piece else ""
            pieces.append(mark + escape(piece) + mark)
        return "".join(pieces)

    return _longest(render, limit)


def authors(names: Sequence[str], limit: int, bold: Collection[str] = ()) -> str:
    """As many names as fit, in order. The bold ones are the last to be left out."""
    room, shown = limit - len(", … and 10,000 more"), {}
    marked = [place for place, name in enumerate(names) if name in bold]
    for place in dict.fromkeys([*marked, *range(len(names))]):
        name = plain(names[place], 80)
        name = f"**{name}**" if names[place] in bold else name
        if (room := room - len(name) - (5 if names[place] in bold else 2)) < 0:
            break
        shown[place] = name
    line = ", ".join(("… " if place and place - 1 not in shown else "") + shown[place] for place in sorted(shown))
    return line if len(shown) == len(names) else f"{line} and {len(names) - len(shown):,} more"


def lines(items: Sequence[str], limit: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    length = 0
    for count, item in enumerate(items):
        if (length := length + len(item) + 1) > limit - 20:
            return "\n".join([*items[:count], f"and {len(items) - count:,} more"])
    return "\n".join(items)


def moment(when: datetime, style: str = "R") -> str:
    """Shown in each reader's own time zone; by default as "2 hours ago"."""
    return f"<t:{int(when.timestamp())}:{style}>"


def _longest(render: Callable[[int], str], limit: int) -> str:
    if len(text := render(limit)) <= limit:
        return text
    return render(max(1, bisect_right(range(1, limit), limit, key=lambda length: len(render(length)))))
