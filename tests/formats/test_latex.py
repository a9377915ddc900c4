import shutil

import pytest

from benchmarks import bibtex_check
from bot.formats import latex
from storage.models.paper import Paper

MENDED = [
    (r"Fast$\unicode{x2013}$slow", "Fast–slow"),
    (r"$a\unicode{x2013}b$ \unicode{945}", r"$a\text{–}b$ \ensuremath{\alpha}"),
    (r"$\unicode[STIX]{x3B1}$", r"\ensuremath{\alpha}"),
    (r"a\unicode{x2009}b\unicode{x25}", r"a b\%"),
    ("CO₂ in cm⁻³ and m²", r"CO\textsubscript{2} in cm\textsuperscript{\ensuremath{-}3} and m²"),
    (
        r"\ell and \hbar, n \log n",
        r"\ensuremath{\ell} and \ensuremath{\hbar}, n \ensuremath{\log} n",
    ),
    (r"at \sqrt{s_{NN}}, p\bar p, \frac12", r"at $\sqrt{s_{NN}}$, p$\bar{p}$, $\frac{1}{2}$"),
    (r"\left(\mathbb R\right) \sqrt[3]{x} \hat", r"($\mathbb{R}$) $\sqrt[3]{x}$ $\hat{}$"),
    (r"\ensuremath{\mathcal{O}_1}", r"\ensuremath{\mathcal{O}_1}"),
    (r"$\barν \to π$", r"$\bar{\ensuremath{\nu}} \to \ensuremath{\pi}$"),
    (r"$\mathds{C} \lt \upmu$ 5\degree", r"$\mathbb{C} < \ensuremath{\mu}$ 5°"),
    (r"\texorpdfstring{$x$}{x} \textcolor{red}{y}", "{$x$} {y}"),
    ("rings $&$ tubes", r"rings $\&$ tubes"),
    (r"$\begin{matrix}a&b\end{matrix}$", r"$\begin{matrix}a&b\end{matrix}$"),
    ("ℝ and 𝛼 in $é$", r"\ensuremath{\mathbb{R}} and \ensuremath{\alpha} in $\text{é}$"),
    ("Gödel\x7f, Nguyễn, Мир", r"Gödel, Nguy{\~{\^e}}n, Mir"),
    (r"\ss{} \ldots \textless", r"\ss{} \ldots \textless"),
]
NAMES = {
    "Đorđe Þór": r"{\DJ}or{\dj}e {\TH}{\'o}r",
    "’t Hart": "'t Hart",
    "Hương": "Huong",
    "Иван Петров": "Ivan Petrov",
}


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("R&D in C# at 9% on a_b", r"R\&D in C\# at 9\% on a\_b"),
        (r"R\&D at 9\%", r"R\&D at 9\%"),
        (r"$a_i^2$, \(b_j\) and $\{c_k\}$", r"$a_i^2$, \(b_j\) and $\{c_k\}$"),
        ("$a_1$$b_2$ c_3", r"$a_1$$b_2$ c\_3"),
        (r"H{\alpha} at 9\deg, $\mu$", r"H{\ensuremath{\alpha}} at 9\ensuremath{^\circ}, $\mu$"),
        (r"\emph{a} \textless\ \AA \mine", r"\emph{a} \textless\ \AA \mine"),
        ("$9%$", r"$9\%$"),
        ("$5 to $10 & up", r"\$5 to \$10 \& up"),
        ("x^2 at ~10", r"x\textasciicircum{}2 at \textasciitilde{}10"),
        (r"\url{https://a.example/b_c}", r"\url{https://a.example/b_c}"),
        ("a} {b}", r"a\ensuremath{\rbrace} {b}"),
        (r"$\left\{a\right.$", r"$\left\lbrace{}a\right.$"),
        ("end\\", r"end\textbackslash{}"),
    ],
)
def test_signs_are_escaped_once_and_formulas_stay(typed, written):
    assert latex.escape(typed) == written


@pytest.mark.parametrize(("typed", "written"), MENDED)
def test_what_would_stop_pdflatex_is_mended(typed, written):
    assert latex.typeset(typed) == written


@pytest.mark.parametrize(("name", "written"), NAMES.items())
def test_a_name_is_written_in_ascii(name, written):
    assert latex.typeset_name(name) == written


def test_a_field_that_is_not_printed_keeps_its_unicode():
    assert latex.escape(r"Мир₂$\unicode{x2013}$α") == "Мир₂–α"


def test_deep_nesting_keeps_the_text_inside():
    assert "777" in latex.typeset(r"\textcolor{red}{" * 3000 + "777" + "}" * 3000)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="TeX is not installed")
@pytest.mark.parametrize("style", bibtex_check.STYLES)
def test_entries_compile_and_print_their_id_unless_a_macro_is_the_authors_own(tmp_path, style):
    titles = [r"On $\R$", *(typed for typed, _ in MENDED)]
    papers = [
        Paper(f"2401.{number:05}", title, tuple(NAMES), journal_ref=title)
        for number, title in enumerate(titles, 1)
    ]
    bibtex_check.write_bibliography(papers, tmp_path)
    bibliography = bibtex_check.run_bibtex(tmp_path, style)
    assert all(f"arXiv:{paper.id}" in bibliography for paper in papers)
    errors = bibtex_check.run_pdflatex(tmp_path)
    assert len(errors) == len(papers)
    assert {key: set(causes) for key, causes in errors.items() if causes} == {
        "Thor:2401.00001": {r"\R"}
    }
