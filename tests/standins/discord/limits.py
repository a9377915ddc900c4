"""Discord's payload limits. Each check yields one line per broken rule; lengths count code points."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

Json = dict[str, Any]
Problems = Iterator[str]

SUPPRESS_EMBEDS, EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 2, 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, STRING_SELECT = 1, 2, 3
SELECTS = {STRING_SELECT, 5, 6, 7, 8}
SLASH_COMMAND, MESSAGE_COMMAND = 1, 3
LINK_STYLE = 5


def size(where: str, value: Any, low: int, high: int) -> Problems:
    if not low <= len(value or "") <= high:
        yield f"{where}: length {len(value or '')} is outside {low}..{high}"


def unique(where: str, values: Iterable[Any]) -> Problems:
    yield from (
        f"{where}: duplicate {value!r}" for value, n in Counter(values).items() if value and n > 1
    )


def link(where: str, url: str | None, high: int) -> Problems:
    if url and (len(url) > high or not re.fullmatch(r"(https?|discord|attachment)://\S+", url)):
        yield f"{where}: not a well-formed URL of at most {high} characters"


def walk(components: list[Json] | None) -> Iterator[Json]:
    for component in components or []:
        yield component
        yield from walk(component.get("components"))


def embed_texts(embed: Json) -> list[tuple[str, str, int]]:
    """The texts that count towards the 6000 total, in display order, as (name, text, own limit)."""
    texts = [
        ("author.name", embed.get("author", {}).get("name"), 256),
        ("title", embed.get("title"), 256),
    ]
    texts.append(("description", embed.get("description"), 4096))
    for field in embed.get("fields", []):
        texts += [("field.name", field["name"], 256), ("field.value", field["value"], 1024)]
    texts.append(("footer.text", embed.get("footer", {}).get("text"), 2048))
    return [(name, text.strip(), limit) for name, text, limit in texts if text]


def check_message(message: Json, files: dict[str, bytes]) -> Problems:
    yield from size("content", message.get("content"), 0, 2000)
    yield from size("nonce", str(message.get("nonce", "")), 0, 25)
    yield from size("attachments", files, 0, 10)
    yield from check_embeds(message.get("embeds") or [])
    allowed = message.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        yield from size(f"allowed_mentions.{kind}", allowed.get(kind), 0, 100)
        if allowed.get(kind) and kind in allowed.get("parse", []):
            yield f"allowed_mentions: {kind} are both parsed and listed"
    if (message.get("flags") or 0) & COMPONENTS_V2:
        yield "flags: Components V2 is not modelled"
    yield from check_rows(message.get("components") or [])


def check_embeds(embeds: list[Json]) -> Problems:
    yield from size("embeds", embeds, 0, 10)
    yield from size(
        "embeds (total text)", "".join(t for e in embeds for _, t, _ in embed_texts(e)), 0, 6000
    )
    for embed in embeds:
        yield from size("embed.fields", embed.get("fields"), 0, 25)
        yield from link("embed.url", embed.get("url"), 2048)
        for name, text, limit in embed_texts(embed):
            yield from size(f"embed.{name}", text, 0, limit)


def check_rows(rows: list[Json]) -> Problems:
    if any(row["type"] != ROW for row in rows):
        yield "components: type not allowed at the top level"
    yield from size("components (rows)", rows, 0, 5)
    yield from unique("components.custom_id", (part.get("custom_id") for part in walk(rows)))
    for part in walk(rows):
        if part["type"] == ROW:
            yield from check_row(part)
        elif part["type"] == BUTTON:
            yield from check_button(part)
        elif part["type"] in SELECTS:
            yield from check_select(part)


def check_row(row: Json) -> Problems:
    kinds = [child["type"] for child in row["components"]]
    yield from size("component.components", kinds, 1, 1 if SELECTS.intersection(kinds) else 5)
    if not {BUTTON, *SELECTS}.issuperset(kinds):
        yield f"component.components: a row cannot hold types {kinds}"


def check_button(button: Json) -> Problems:
    yield from size("button.label", button.get("label"), 0 if button.get("emoji") else 1, 80)
    if button["style"] == LINK_STYLE:
        yield from size("button.custom_id", button.get("custom_id"), 0, 0)
        yield from link("button.url", button.get("url") or "missing", 512)
    else:
        yield from size("button.custom_id", button.get("custom_id"), 1, 100)


def check_select(select: Json) -> Problems:
    yield from size("select.custom_id", select.get("custom_id"), 1, 100)
    yield from size("select.placeholder", select.get("placeholder"), 0, 150)
    if select["type"] == STRING_SELECT:
        options = select.get("options", [])
        yield from size("select.options", options, max(1, select.get("max_values", 1)), 25)
        yield from unique("select.option.value", (option["value"] for option in options))
        for option in options:
            for key, low in (("label", 1), ("value", 1), ("description", 0)):
                yield from size(f"select.option.{key}", option.get(key), low, 100)


def check_choices(choices: list[Json]) -> Problems:
    yield from size("choices", choices, 0, 25)
    for choice in choices:
        yield from size("choice.name", choice["name"], 1, 100)
        yield from size("choice.value", str(choice["value"]), 0, 100)


def check_commands(commands: list[Json]) -> Problems:
    def text(node: Json) -> str:
        own = "".join(str(node.get(key, "")) for key in ("name", "description", "value"))
        return own + "".join(map(text, node.get("options", []) + node.get("choices", [])))

    def check(nodes: list[Json], path: str, most: int) -> Problems:
        yield from size(f"{path} (entries)", nodes, 0, most)
        yield from unique(f"{path} (names)", (node["name"] for node in nodes))
        required = [bool(node.get("required")) for node in nodes]
        if required != sorted(required, reverse=True):
            yield f"{path}: required options must come first"
        for node in nodes:
            name = node["name"]
            if name != name.lower() or not re.fullmatch(
                r"[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}", name
            ):
                yield f"{path}.{name}: invalid name"
            if node.get("choices") and node.get("autocomplete"):
                yield f"{path}.{name}: choices exclude autocomplete"
            yield from size(f"{path}.{name}.description", node.get("description"), 1, 100)
            yield from size(f"{path}.{name} (total text)", text(node), 0, 8000)
            yield from check_choices(node.get("choices", []))
            yield from check(node.get("options", []), f"{path}.{name}", 25)

    yield from check(
        [c for c in commands if c.get("type", SLASH_COMMAND) == SLASH_COMMAND], "commands", 100
    )
    menus = [command["name"] for command in commands if command.get("type") == MESSAGE_COMMAND]
    yield from unique("message commands (names)", menus)
    for name in menus:
        yield from size(f"message commands.{name}", name, 1, 32)
