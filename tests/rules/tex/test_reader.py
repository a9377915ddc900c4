import re
import unicodedata
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import corpus
from bot.rules.tex import Emphasis, Span, readable, spans
from bot.rules.text import accents
from tests.samples import DATA

CORPUS = DATA / "corpus"
# What only instructs the typesetter, and a link's target, which is shown once when its caption repeats it.
MARKUP = re.compile(
    r"\\(?:begin|end|[hv]space|unicode|textcolor|color|href|texorpdfstring\{[^{}]*\})\{[^{}]*\}|\\[a-zA-Z]+|\\[/>=@|()\\]"
)

PIECES = [
    *"$${{}}^_~%&[]( \n7",
    *("\n  ", "\\", "\\\\", r"\(", r"\)", r"\[", r"\]", r"\{", r"\'", "--", "``", "''"),
    *(
        f"\\{name} "
        for name in (
            "alpha",
            "frac",
            "sqrt",
            "emph",
            "textbf",
            "bf",
            "hat",
            "mathcal",
            "log",
            "over",
        )
    ),
    *(
        f"\\{name}"
        for name in (
            "mystery",
            "url",
            "left",
            "not",
            "footnote",
            "binom",
            "operatorname",
            "rm",
            "ket",
        )
    ),
]
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"$\alpha$-stable, $3\times$ faster", "α-stable, 3× faster"),
        (r"$x^2 + a_{ij} \leq 10^{-3}$", "x² + aᵢⱼ ≤ 10⁻³"),
        (r"$\Delta m$ and $x\in X$", "Δm and x∈X"),
        (r"$O(n\log n)$ or $\sin\theta$", "O(n log n) or sin θ"),
        (r"$\mathbb{R}^n$, ${\cal N}=4$, $\mathfrak g$", "ℝⁿ, 𝒩=4, 𝔤"),
        (r"$45^\circ$, $f^\prime$", "45°, f′"),
        (r"90{\deg} and $\deg f$", "90° and deg f"),
        (r"$T_{\rm eff}$, $n^{1/3}$, $M_\odot$", "T_eff, n^{1/3}, M_⊙"),
        (r"$v_{F}k$", "v_{F}k"),
        (r"$\frac{a+b}{2c}$, $\frac12$, $\frac\pi{4}$", "(a+b)/(2c), 1/2, π/4"),
        (r"$\frac{1}{2}x$, $3\frac{1}{2}$, $\frac{a}{b}^2$", "(1/2)x, 3(1/2), (a/b)²"),
        (r"${a \over b+1}$, $\binom{n}{k}$", "a/(b+1), (n choose k)"),
        (r"$\sqrt{s}$, $\sqrt{2}x$, $\sqrt[3]{n+1}$", "√s, √(2)x, ³√(n+1)"),
        (r"$\left(a \not= b\right)$", "(a ≠ b)"),
        (r"$\tilde O$, $\hat\mathcal H$", "Õ, ℋ\u0302"),
        (r"Erd\H{o}s, G{\"o}del, Mart\'\i n, Bj\o rn", "Erdős, Gödel, Martín, Bjørn"),
        (
            r"Rafa\l Nowak, Mart\'\i Roca, Gau\ss and Wei\ss",
            "Rafał Nowak, Martí Roca, Gauß and Weiß",
        ),
        (r"a 5 \AA gap of one \AA ngstr\"om", "a 5 Å gap of one Ångström"),
        (r"so\[a=b\]and \(c\) \begin{equation}d\end{equation}", "so a=b and c d"),
        (r"$a \text{ if $b_1$}$ and $x$$y$", "a if b₁ and xy"),
        (r"2^{2^kappa}, $T_eff$, $x^ny$", "2^{2^kappa}, T_eff, xⁿy"),
        (r"On \texorpdfstring{$\theta$}{theta} terms", "On θ terms"),
        (r"so \begin{alignat*}{2}a\end{alignat*}", "so a"),
        (r"\begin{eqnarray}a &=& b,\\[2pt] c&<&d\end{eqnarray}", "a = b,\nc < d"),
        (r"$$\begin{aligned}a &= \text{R\&D}\\&= c\end{aligned}$$", "a = R&D\n= c"),
        (r"$\begin{matrix}a & b\end{matrix}$", r"\begin{matrix}a & b\end{matrix}"),
        (r"If \begin{enumerate} \item[(1)] a \item b \end{enumerate} then", "If\n(1) a\n• b\nthen"),
        (r"10^{5} cm^-2", "10⁵ cm⁻²"),
        (r"``so-called'' 1--2---3", "“so-called” 1–2—3"),
        (r"Fig.~3 at 10~GeV", "Fig. 3 at 10 GeV"),
        (r"\$5, 9\%, R\&D, \texttt{a\_b}", "$5, 9%, R&D, a_b"),
        (r"\href{https://a.example/x\_y}{the code}", "the code (https://a.example/x_y)"),
        (r"\url{https://a.example/~u--v}", "https://a.example/~u--v"),
        (r"\textcolor{red}{warm} a$\unicode{x2013}$b", "warm a–b"),
        (r"\mine{$\beta$} in ${\R}n$", r"\mine{β} in \R n"),
    ],
)
def test_tex_becomes_unicode(typed, shown):
    assert readable(typed) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "95% of Q&A has a<b and c>d",
        "from $5 to $10",
        "$5-$10",
        "costs $3 per run, against ($40)",
        "5$ or 10$ each",
        "$HOME and $PATH",
        "a lone $ sign",
        "~10x at z~2 in 5~10 steps",
        "the set {0,1} in snake_case and run_{n}",
        "x^2.5 and n^1/2",
        "pass --verbose, see a-->b",
        "a 5'' field",
        "https://a.example/~user/a--b_{",
        r"\ours beats \cite{key_1}{}",
        r"a bare \sqrt",
        r"\frac{1}",
        r"\unicode{xD800} \unicode{x999999}",
        "unbalanced }{ and \\",
        "$ $",
    ],
)
def test_what_is_not_convertible_stays_as_typed(typed):
    assert readable(typed) == typed


@pytest.mark.parametrize("form", ["x\\{} Nowak", "x\\{} y", "x{{\\{}}}y", "x\\{}{{}} and"])
def test_a_letter_reads_the_same_in_a_title_as_in_a_name(form):
    # Titles use these two for the unit of length and for "the n-th".
    for name in accents.LETTERS.keys() - {"AA", "th"}:
        assert readable(form.format(name)) == accents.decode(form.format(name))


def test_wraps_become_spaces_and_paragraphs_stay():
    assert readable("  One\nline.\n  Two $x$\nlines.\n") == "One line.\nTwo x lines."


def test_emphasis_is_marked_without_the_blanks_around_it():
    assert spans(r"a\emph{ b }c {\bf d $\pi$} e") == [
        Span("a ", Emphasis.PLAIN),
        Span("b", Emphasis.ITALIC),
        Span(" c ", Emphasis.PLAIN),
        Span("d π", Emphasis.BOLD),
        Span(" e", Emphasis.PLAIN),
    ]


@pytest.mark.parametrize(
    "opener", ["{", r"\emph{", r"\frac{1}{", "x^{", r"\hat", r"\(", r"\text{$", r"a\over "]
)
@pytest.mark.parametrize("dollar", ["", "$"])
def test_deep_nesting_keeps_the_text_inside(opener, dollar):
    assert "777" in readable(dollar + opener * 3000 + " 777" + "}" * 3000 + dollar)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(soup)
def test_no_digit_is_lost(typed):
    assert unicodedata.normalize("NFKD", readable(typed)).count("7") == typed.count("7")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(soup | st.text())
def test_spans_are_ready_for_markdown(typed):
    runs = spans(typed)
    assert "".join(run.text for run in runs) == readable(typed)
    assert all(run.text for run in runs)
    assert all(
        run.text == run.text.strip() and "\n" not in run.text
        for run in runs
        if run.style is not Emphasis.PLAIN
    )


def meaningful(text):
    return Counter(
        sign
        for sign in unicodedata.normalize("NFKD", text)
        if sign.isalnum() or sign in "%&#<>=+/|?@*()"
    )


@pytest.mark.skipif(not CORPUS.exists(), reason="the corpus is not distributed")
def test_real_titles_and_abstracts_lose_no_letter_digit_or_sign():
    damaged = [
        paper.id
        for paper in islice(corpus.read(CORPUS), 0, None, 30)
        for text in (paper.title, paper.abstract)
        if meaningful(MARKUP.sub(" ", text)) - meaningful(readable(text))
    ]
    assert damaged == []
