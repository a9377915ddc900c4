"""Checks that exported BibTeX is read back by bibtexparser and passes the real `bibtex`.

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

import bibtexparser  # type: ignore[import-untyped]

from benchmarks import corpus
from bot.formats import bibtex, exports
from storage.models.paper import Paper

# Writes each entry's key and its number of authors as BibTeX splits them.
_COUNTING_STYLE = """
ENTRY {author} {} {}
FUNCTION {misc} {cite$ " " * author num.names$ int.to.str$ * write$ newline$}
READ
ITERATE {call.type$}
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    papers = random.Random(options.seed).sample(list(corpus.read(options.folder)), options.count)
    content = exports.render(papers, exports.ExportFormat.bibtex, title="Check", note="A random sample.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "papers.bib").write_bytes(content)
        (folder / "counting.bst").write_text(_COUNTING_STYLE)
        results = {
            "read back by bibtexparser": _read_back(papers, content),
            "formatted by bibtex, style plain": _run_bibtex(folder, "plain").count("\\bibitem"),
            "formatted by bibtex, style abbrv": _run_bibtex(folder, "abbrv").count("\\bibitem"),
            "with the right number of authors": _authors_agree(papers, _run_bibtex(folder, "counting")),
        }
    for what, number in results.items():
        print(f"{number} of {len(papers)} {what}")
    return int(any(number != len(papers) for number in results.values()))


def _read_back(papers: Sequence[Paper], content: bytes) -> int:
    entries = bibtexparser.loads(content.decode()).entries_dict
    found = [(paper, entries.get(bibtex.key(paper), {})) for paper in papers]
    return sum(
        entry.get("eprint") == paper.id and {"author", "title", "year"} <= entry.keys() for paper, entry in found
    )


def _authors_agree(papers: Sequence[Paper], output: str) -> int:
    numbers = dict(re.findall(r"(\S+)\s+(\d+)\n", output))
    return sum(numbers.get(bibtex.key(paper)) == str(len(paper.authors)) for paper in papers)


def _run_bibtex(folder: Path, style: str) -> str:
    """The bibliography that bibtex writes, or nothing if it reports an error. Warnings are printed."""
    (folder / "check.aux").write_text(f"\\citation{{*}}\n\\bibdata{{papers}}\n\\bibstyle{{{style}}}\n")
    run = subprocess.run(["bibtex", "-terse", "check"], cwd=folder, capture_output=True, check=False)
    sys.stderr.write(run.stdout.decode(errors="replace")[:2000])
    return "" if run.returncode else (folder / "check.bbl").read_text(encoding="utf-8", errors="replace")


if __name__ == "__main__":
    sys.exit(main())
