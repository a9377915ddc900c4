"""Checks exported BibTeX with bibtexparser, the real `bibtex`, and pdfLaTeX.

python -m benchmarks.bibtex_check CORPUS_FOLDER [--count 2000] [--seed 1]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bibtexparser

from benchmarks import corpus
from bot.formats import bibtex, exports
from bot.formats.works import Header, Work
from bot.rules import names
from storage.models.paper import Paper

STYLES = ("plain", "abbrv")

# Writes each entry's key and its number of authors as BibTeX splits them.
_COUNTING_STYLE = """
ENTRY {author} {} {}
FUNCTION {misc} {cite$ " " * author num.names$ int.to.str$ * write$ newline$}
FUNCTION {article} {misc}
FUNCTION {inproceedings} {misc}
READ
ITERATE {call.type$}
"""
# The packages are those that docs/exports.md names. The log shows where each entry begins.
_DOCUMENT = r"""
\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{amsmath,amssymb}
\hbadness=10000 \hfuzz=\maxdimen
\let\plainbibitem\bibitem
\renewcommand\bibitem[1]{\par\typeout{ENTRY #1}\plainbibitem{#1}}
\begin{document}
\input{check.bbl}
\end{document}
"""
_ERROR = re.compile(r"^! (.*)\n(.*)", re.MULTILINE)
_LAST_MACRO = re.compile(r"(\\[a-zA-Z]+) ?$")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    papers = random.Random(options.seed).sample(list(corpus.read(options.folder)), options.count)
    with tempfile.TemporaryDirectory() as folder:
        results = _check(papers, Path(folder))
    for what, number in results.items():
        print(f"{number} of {len(papers)} {what}")
    return int(any(number != len(papers) for number in results.values()))


def write_bibliography(papers: Sequence[Paper], folder: Path) -> bytes:
    """Export the papers to where `run_bibtex` reads them, and return the file's content."""
    pieces = exports.stream(
        map(Work.of_paper, papers), exports.ExportFormat.bibtex, Header("Check")
    )
    content = b"".join(pieces)
    (folder / "papers.bib").write_bytes(content)
    return content


def run_bibtex(folder: Path, style: str) -> str:
    """The bibliography that bibtex writes, or "" if it reports an error. Warnings are printed."""
    (folder / "check.aux").write_text(
        f"\\citation{{*}}\n\\bibdata{{papers}}\n\\bibstyle{{{style}}}\n"
    )
    run = subprocess.run(
        ["bibtex", "-terse", "check"], cwd=folder, capture_output=True, check=False
    )
    sys.stderr.write(run.stdout.decode(errors="replace")[:2000])
    if run.returncode:
        return ""
    return (folder / "check.bbl").read_text(encoding="utf-8", errors="replace")


def run_pdflatex(folder: Path) -> dict[str, list[str]]:
    """The errors under each key that pdfLaTeX reached in the last bibliography written.

    An undefined macro is given by its name, and any other error by its message.
    """
    (folder / "document.tex").write_text(_DOCUMENT)
    command = ["pdflatex", "-interaction=batchmode", "-draftmode", "-no-shell-escape", "document"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    log = (folder / "document.log").read_text(encoding="utf-8", errors="replace")
    errors = {}
    for section in log.split("\nENTRY ")[1:]:
        key, _, messages = section.partition("\n")
        errors[key] = [_cause(message, context) for message, context in _ERROR.findall(messages)]
    return errors


def _cause(message: str, context: str) -> str:
    macro = _LAST_MACRO.search(context)
    if macro and message.startswith("Undefined control sequence"):
        return macro[1]
    return message


def _check(papers: Sequence[Paper], folder: Path) -> dict[str, int]:
    """How many of the papers pass each check."""
    content = write_bibliography(papers, folder)
    (folder / "counting.bst").write_text(_COUNTING_STYLE)
    results = {
        "read back by bibtexparser": _read_back(papers, content),
        "with the right number of authors": _authors_agree(papers, run_bibtex(folder, "counting")),
    }
    for style in STYLES:
        printed_ids = set(re.findall(r"arXiv:([^\s,]+\d)", run_bibtex(folder, style)))
        results[f"print their id in style {style}"] = sum(
            paper.id in printed_ids for paper in papers
        )
        compiled = _compiled(run_pdflatex(folder))
        results[f"compile in style {style}, but for the undefined macros above"] = compiled
    return results


def _compiled(errors: dict[str, list[str]]) -> int:
    """How many entries have no error but undefined macros. Every error is printed."""
    passed = 0
    for key, causes in errors.items():
        if causes:
            print(f"{key}: {', '.join(dict.fromkeys(causes))}")
        if all(cause.startswith("\\") for cause in causes):
            passed += 1
    return passed


def _read_back(papers: Sequence[Paper], content: bytes) -> int:
    entries = bibtexparser.parse_string(content.decode()).entries_dict
    passed = 0
    for paper in papers:
        found = entries.get(bibtex.key(Work.of_paper(paper)))
        entry = dict(found.items()) if found else {}
        if entry.get("eprint") == paper.id and {"author", "title", "year"} <= entry.keys():
            passed += 1
    return passed


def _authors_agree(papers: Sequence[Paper], output: str) -> int:
    numbers = dict(re.findall(r"(\S+)\s+(\d+)\n", output))
    return sum(
        numbers.get(bibtex.key(Work.of_paper(paper)))
        == str(len(names.shown_authors(paper.authors)))
        for paper in papers
    )


if __name__ == "__main__":
    sys.exit(main())
