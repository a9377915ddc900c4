import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.webpage.code_links import find


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Code: https://example.org/lava.", "https://example.org/lava"),
        ("Our software (http://example.org/~a/b), in C", "http://example.org/~a/b"),
        (r"The code is at \url{https://example.org/a\_b}.", "https://example.org/a_b"),
        (r"We release \href{https://example.org/a}{our code}.", "https://example.org/a"),
        ("See [here](https://github.com/a/b).", "https://github.com/a/b"),
        ("Code at https://example.org/a_(b)!", "https://example.org/a_(b)"),
        ("Available at github.com/a/b, with data", "https://github.com/a/b"),
        (
            "Code and videos: https://example.org/v or https://github.com/a/b",
            "https://github.com/a/b",
        ),
        ("Videos: https://example.org/v; code: https://example.org/c", "https://example.org/c"),
        ("We study codes. Slides: https://example.org/s", ""),
        ("Extends the code of https://arxiv.org/abs/2401.00001", ""),
        ("Code at https://github.com/ a/b", ""),
        ("Code at ftp://example.org/a", ""),
        (r"Code at \href{javascript:alert(1)}{github}", ""),
    ],
)
def test_the_link_to_the_code_is_found(text, link):
    assert find(text) == link


PIECES = r"code https:// http:// javascript: github.com example.org / . , ( ) { } \url \href \" < a"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=15).map("".join))
def test_a_link_is_a_web_address_with_no_markup(text):
    link = find(f"Code: {text}", f"https://github.com/a{text}")
    assert link.startswith(("http://", "https://"))
    assert set(link).isdisjoint(' "<>{}\\')
