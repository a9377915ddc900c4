"""Putting anyone's text into Discord's markdown so that it stays text, and fits.

Discord reads markdown in a message's content and in an embed's title, description and fields. An embed's author line
and footer, buttons, menus and thread names show every backslash, so their text is only `clipped`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from bot.rules import tex
from bot.rules.wording import shortened

# discord.py's own escaping leaves mentions, lists and some links live.
_MARKUP = re.compile(
    r"""[\\*_~|`\[\]<]
    | :(?=/|[\w+-]+:)                          # links and emoji
    | (?<=arxiv)\.(?=org) | (?<=discord)\.(?=gg|com)""",
    re.VERBOSE | re.IGNORECASE,
)
_BLOCK = re.compile(r"^[^\S\n]*(?:(?=[>#+-])|\d+(?=[.)]\s))", re.MULTILINE)  # quotes, headings and lists
_EVERYONE = re.compile(r"@(?=everyone|here)")
_ONE_PHRASE = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_EMPHASIS = {tex.Emphasis.PLAIN: "", tex.Emphasis.ITALIC: "*", tex.Emphasis.BOLD: "**"}


def size(text: str) -> int:
    """In UTF-16 units, where an emoji or 𝔽 is two: never less than Discord counts, whichever way it does."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clipped(text: str, limit: int) -> str:
    """Shortened but not escaped."""
    return _longest(lambda length: shortened(text, length), limit)


def escape(text: str) -> str:
    return _EVERYONE.sub("@\u200b", _BLOCK.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text)))


def plain(text: str, limit: int) -> str:
    """Escaped, and at most `limit` characters with the escapes."""
    return _longest(lambda length: escape(shortened(text, length)), limit)


def title(text: str, limit: int) -> str:
    return plain(_one_line(tex.readable(text)), limit) or "Untitled"


def link(label: str, url: str) -> str:
    """The escaped label as a link; or "" if it cannot be one, since Discord shows a label's backslashes."""
    return "" if "\\" in label or "@" in label else f"[{label}]({url})"


def small(*parts: str) -> str:
    """A line of small grey type, or "" if all parts are."""
    line = " · ".join(filter(None, parts))
    return line and f"-# {line}"


def quoted(words: str) -> str:
    """A topic in quotation marks, unless it has its own around a part. Not escaped."""
    if phrase := _ONE_PHRASE.fullmatch(words):
        return f"“{phrase[1]}”"
    return words if _ONE_PHRASE.search(words) else f"“{words}”"


def prose(text: str, limit: int) -> str:
    """TeX made readable, with its emphasis."""
    spans = tex.spans(text)
    whole = "".join(span.text for span in spans)

    def render(length: int) -> str:
        shown, start, pieces = shortened(whole, length), 0, list[str]()
        for span in spans:
            piece, start = shown[start : start + len(span.text)], start + len(span.text)
            mark = _EMPHASIS[span.style] if piece else ""
            gap = "\u200b" if mark and pieces and pieces[-1].endswith("*") else ""  # or two marks would run together
            pieces.append(gap + mark + escape(piece) + mark)
        return "".join(pieces)

    return _longest(render, limit)


def authors(names: Sequence[str], limit: int, bold: Collection[str] = ()) -> str:
    """As many names as fit, in order. The bold ones are the last to be left out."""
    room, shown = limit - len(", … and 10,000 more"), dict[int, str]()
    longest = min(80, room - 9)  # so that one name always fits
    marked = [place for place, name in enumerate(names) if name in bold]
    for place in dict.fromkeys([*marked, *range(len(names))]):
        name = plain(_one_line(names[place]), longest)
        name = f"**{name}**" if names[place] in bold else name
        room -= size(name) + (5 if names[place] in bold else 2)
        if room < (-len(" and 10,000 more") if len(shown) == len(names) - 1 else 0):  # the last needs no count
            break
        shown[place] = name
    line = ", ".join(("… " if place and place - 1 not in shown else "") + shown[place] for place in sorted(shown))
    return line if len(shown) == len(names) else f"{line} and {len(names) - len(shown):,} more"


def lines(items: Sequence[str], limit: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    length = 0
    for count, item in enumerate(items):
        if (length := length + size(item) + 1) > limit - 20:
            return "\n".join([*items[:count], f"and {len(items) - count:,} more"])
    return "\n".join(items)


def moment(when: datetime, style: str = "R") -> str:
    """Shown in each reader's own time zone; by default as "2 hours ago"."""
    return f"<t:{int(when.timestamp())}:{style}>"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _longest(render: Callable[[int], str], limit: int) -> str:
    if size(text := render(limit)) <= limit:
        return text
    return render(max(1, bisect_right(range(1, limit), limit, key=lambda length: size(render(length)))))
