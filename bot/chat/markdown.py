"""Putting anyone's text into Discord's markdown so that it stays text, and fits.

Discord reads markdown in a message's content and in an embed's title, description and fields. An
embed's author line and footer, buttons, menus and thread names show every backslash, so their text
is only `clipped`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from bot.rules import tex
from bot.rules.text.wording import shortened
from bot.rules.text.wrapping import one_line

# discord.py's own escaping leaves mentions, lists and some links live.
_MARKUP = re.compile(
    r"""[\\*_~|`\[\]<]
    | :(?=/|[\w+-]+:)                          # links and emoji
    | (?<=arxiv)\.(?=org) | (?<=discord)\.(?=gg|com)""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTE_HEADING_OR_LIST = re.compile(r"^[^\S\n]*(?:(?=[>#+-])|\d+(?=[.)]\s))", re.MULTILINE)
_EVERYONE = re.compile(r"@(?=everyone|here)")
_ONE_PHRASE = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_EMPHASIS = {tex.Emphasis.PLAIN: "", tex.Emphasis.ITALIC: "*", tex.Emphasis.BOLD: "**"}
_ZERO_WIDTH_SPACE = "\u200b"

# An address must lead where it seems to, so it is ASCII and has no user name before its host.
_WEB_ADDRESS = re.compile(
    r"""(?<![\w@./-])
    (?: https?://[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++(?::\d++)?+
      | (?:[a-z0-9-]++\.)+github\.io
      | www(?:\.[a-z0-9-]++){2,}+
      | (?:[a-z0-9-]++\.)+(?:com|org|net|edu|io|co|ai)(?=/\w) )
    (?![\w@] | \.\w | :\S*@)
    (?: [/?\#] (?: [\w.~:/?\#@!&'*+,;=%-] | \([\w.-]*\) )* )?""",
    re.VERBOSE,
)
_SENTENCE_PUNCTUATION = ".,;:!?'*"

_LONGEST_NAME = 80
_LONGEST_REST = " and 10,000 more"
_GAP = "… "


def size(text: str) -> int:
    """The length in UTF-16 units, where an emoji or 𝔽 is two: never less than Discord counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clipped(text: str, limit: int) -> str:
    """The text shortened but not escaped."""
    return _longest(lambda length: shortened(text, length), limit)


def escape(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text)
    text = _QUOTE_HEADING_OR_LIST.sub(r"\g<0>\\", text)
    return _EVERYONE.sub(f"@{_ZERO_WIDTH_SPACE}", text)


def plain(text: str, limit: int) -> str:
    """The text escaped, and at most `limit` characters with the escapes."""
    return _longest(lambda length: escape(shortened(text, length)), limit)


def title(text: str, limit: int) -> str:
    return plain(one_line(tex.readable(text)), limit) or "Untitled"


def link(label: str, url: str) -> str:
    """The escaped label as a link, or "" if it cannot be one.

    Discord shows a label's backslashes: https://github.com/discord/discord-api-docs/issues/6185.
    """
    if "\\" in label or "@" in label:
        return ""
    return f"[{label}]({url})"


def dotted(*parts: str) -> str:
    """The parts that are not empty, with a dot between them."""
    return " · ".join(filter(None, parts))


def small(*parts: str) -> str:
    """A line of small grey type, or "" if all parts are empty."""
    line = dotted(*parts)
    return f"-# {line}" if line else ""


def quoted(words: str) -> str:
    """A topic in quotation marks, not escaped. One that quotes a part of itself gets none."""
    if phrase := _ONE_PHRASE.fullmatch(words):
        return f"“{phrase[1]}”"
    if _ONE_PHRASE.search(words):
        return words
    return f"“{words}”"


def prose(text: str, limit: int, *, links: bool = False) -> str:
    """TeX made readable, with its emphasis. With `links`, its web addresses can be clicked."""
    spans = tex.spans(text)
    whole = "".join(span.text for span in spans)
    return _longest(lambda length: _styled(spans, shortened(whole, length), links), limit)


def _styled(spans: Sequence[tex.Span], shown: str, links: bool) -> str:
    """The markdown for `shown`, which is the text of the spans, perhaps shortened."""
    styled = ""
    start = 0
    for span in spans:
        piece = shown[start : start + len(span.text)]
        start += len(span.text)
        if not piece:
            break
        mark = _EMPHASIS[span.style]
        if mark and styled.endswith("*"):  # or two marks would run together
            styled += _ZERO_WIDTH_SPACE
        escaped = _with_links(piece, span.text) if links else escape(piece)
        styled += mark + escaped + mark
    return styled


def _with_links(shown: str, whole: str) -> str:
    """Escape `shown`, which is the start of `whole`, but leave its web addresses clickable.

    An address that the shortening has cut stays text. The others are put in angle brackets, which
    ask Discord for no preview.
    """
    linked = ""
    start = 0
    for match in _WEB_ADDRESS.finditer(whole):
        address = match[0].rstrip(_SENTENCE_PUNCTUATION)
        if not address.isascii() or not shown.startswith(address, match.start()):
            continue
        scheme = "" if address.startswith(("http://", "https://")) else "https://"
        linked += f"{escape(shown[start : match.start()])}<{scheme}{address}>"
        start = match.start() + len(address)
    return linked + escape(shown[start:])


def authors(names: Sequence[str], limit: int, bold: Collection[str] = ()) -> str:
    """As many names as fit, in order. The bold ones are the last to be left out."""
    shown = _fitting_names(names, limit, bold)
    parts = []
    for place in sorted(shown):
        follows_gap = place > 0 and place - 1 not in shown
        parts.append(_GAP + shown[place] if follows_gap else shown[place])
    line = ", ".join(parts)
    if len(shown) < len(names):
        line += f" and {len(names) - len(shown):,} more"
    return line


def _fitting_names(names: Sequence[str], limit: int, bold: Collection[str]) -> dict[int, str]:
    """The markdown of the names that there is room for, by their places in the list."""
    room = limit - len(f", …{_LONGEST_REST}")
    longest = min(_LONGEST_NAME, room - len(f"****, …{_GAP}"))  # so that one name always fits
    bold_places = [place for place, name in enumerate(names) if name in bold]
    shown: dict[int, str] = {}
    for place in dict.fromkeys([*bold_places, *range(len(names))]):
        name = plain(one_line(names[place]), longest)
        if names[place] in bold:
            name = f"**{name}**"
            room -= len(_GAP) + 1
        room -= size(name) + len(", ")
        if len(shown) == len(names) - 1:  # the last name needs no "and 3 more" after it
            room += len(_LONGEST_REST)
        if room < 0:
            break
        shown[place] = name
    return shown


def lines(items: Sequence[str], limit: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    room = limit - 20
    for count, item in enumerate(items):
        room -= size(item) + 1
        if room < 0:
            return "\n".join([*items[:count], f"and {len(items) - count:,} more"])
    return "\n".join(items)


def moment(when: datetime, style: str = "R") -> str:
    """A time that each reader sees in their own zone; by default as "2 hours ago"."""
    return f"<t:{int(when.timestamp())}:{style}>"


def _longest(render: Callable[[int], str], limit: int) -> str:
    """Call `render` with the greatest length whose result is within the limit."""
    text = render(limit)
    if size(text) <= limit:
        return text
    fitting = bisect_right(range(1, limit), limit, key=lambda length: size(render(length)))
    return render(max(1, fitting))
