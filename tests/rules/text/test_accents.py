import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.text.accents import decode


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"J\"org J\"{o}rg J{\"o}rg J{\"{o}}rg", "Jörg Jörg Jörg Jörg"),
        (r"Erd\H{o}s Erd\H os Fran\c cois \v{S}imon", "Erdős Erdős François Šimon"),
        (r"Garc\'{\i}a Garc\'\i a Garc{\'\i}a Garc\'ia", "García García García García"),
        (r"Gau{\ss} {\L}ukasz S\o{}ren S\o ren \AA ngstr\"om", "Gauß Łukasz Søren Søren Ångström"),
        (r"Rafa\l Nowak, Gro\ss and Wei\ss", "Rafał Nowak, Groß and Weiß"),
        (r"Nguy\~ên Nguy\~{\^e}n Nguy\~\^en", "Nguyễn Nguyễn Nguyễn"),
        (r"\emph{\"o} \textbf{G\"odel}", r"\emph{ö} \textbf{Gödel}"),
    ],
)
def test_accents_and_letters_become_unicode(tex, text):
    assert decode(tex) == text


@pytest.mark.parametrize(
    "text",
    [
        r"\lambda \ldots \cite{x} \url{y} \omega",
        r"$\L^2 + \v x$",
        r"95\% of {braces} ~ \\o",
        "\\",
        r"\'{}",
        "e\u0301",
    ],
)
def test_everything_else_is_untouched(text):
    assert decode(text) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("\\{}$'\"^ aioHcvlsé\n"))
def test_broken_tex_never_raises_or_grows(text):
    assert len(decode(text)) <= len(text)
