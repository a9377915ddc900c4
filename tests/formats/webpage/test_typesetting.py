import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.webpage.typesetting import prose, title


def parsed(html):
    return lxml.html.fragment_fromstring(str(html), create_parent="p")


def rows(html):
    return [[cell.text_content() for cell in row] for row in parsed(html).iter("mtr")]


@pytest.mark.parametrize(
    ("typed", "shown", "formulas"),
    [
        (r"$\alpha^2$-stable $x$", "α²-stable x", 0),
        (r"$x^2$ at $T_{\rm eff}$", "x2 at Teff", 2),
        (r"$x^2$ at $T_{\rm eff} \left($", "x² at T_eff (", 0),
        (r"On \texorpdfstring{$T_{\rm eff}$}{Teff}", "On Teff", 1),
        (r"$95% CL_{bc}$", "95%CLbc", 1),
        (r"$\abs{x+y}_{bc} \lsim M_\sun$", r"\abs{x+y}bc≲M⊙", 1),
        (r"$\def\a#1{\a{#1#1}}\a{x}$", r"\def\a#1", 0),
    ],
)
def test_a_titles_formulas_are_all_unicode_or_all_mathml(typed, shown, formulas):
    html = parsed(title(typed))
    assert html.text_content().startswith(shown)
    assert len(html.xpath("//math")) == formulas


def test_a_faulty_formula_leaves_the_rest_of_an_abstract_typeset():
    assert len(parsed(prose(r"$T_{\rm eff}$ and $\left($")).xpath("//math")) == 1


def test_a_word_is_raised_whole():
    assert parsed(title("$2^{2^kappa}$")).xpath("//msup/msup/*[2]")[0].text_content() == "kappa"


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        (r"\begin{align*}a&=b\\c&=d\end{align*}", [["a", "=b"], ["c", "=d"]]),
        (
            r"\begin{eqnarray}a&=&b\nonumber\\[1mm]c\label{x}\end{eqnarray}",
            [["a", "=", "b"], ["c"]],
        ),
        ("\\begin{alignat*}{2}\n  a&=b,\n  c&=d\\end{alignat*}", [["a", "=b,"], ["c", "=d"]]),
        ("\\begin{align}a&=b\\\\\n  c&=d\n  +e\\end{align}", [["a", "=b"], ["c", "=d+e"]]),
        (r"\begin{gather}a\\b\tag{1}\end{gather}", [["a"], ["b"]]),
        (r"\[\begin{split}a&\hbox{if$k$odd}\end{split}\]", [["a", "ifkodd"]]),
        (r"$$\left\{% \begin{array}{l}a\end{array}% \right.$$", [["a"]]),
    ],
)
def test_an_equation_environment_is_a_table_on_its_own_line(typed, table):
    html = prose(f"We show {typed} here.")
    assert rows(html) == table
    assert parsed(html).xpath("//math/@display") == ["block"]


PIECES = (
    r"$ $$ { } ^ _ & % # \\ \text{ \mbox \own \eqref{a} \label{a} \begin{align} \end{align} é <a> x"
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), "\n  "]), max_size=20).map("".join))
def test_no_formula_makes_a_link_or_an_id(typed):
    assert not parsed(prose(f"${typed}_{{bc}}$")).xpath("//a | //@id | //@href")
