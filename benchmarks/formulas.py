"""Counts the titles and abstracts of a corpus in which the web page leaves TeX showing."""

import argparse
import re
from collections import Counter
from pathlib import Path

from benchmarks import corpus
from bot.formats.webpage import typesetting
from bot.rules import tex


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.formulas", description=__doc__)
    parser.add_argument("corpus", type=Path)
    counts = Counter[str]()
    for paper in corpus.read(parser.parse_args().corpus):
        for kind, text, html in (
            ("titles", paper.title, typesetting.title(paper.title)),
            ("abstracts", paper.abstract, typesetting.prose(paper.abstract)),
        ):
            formulas = sum(bool(span.formula) for span in tex.spans_with_formulas(text))
            shown = html.striptags()
            counts[f"{kind} with a formula"] += formulas > 0
            counts[f"{kind} that mix MathML and Unicode"] += 0 < html.count("<math") < formulas
            counts[f"{kind} with a formula that show a macro"] += formulas > 0 and "\\" in shown
            counts[f"{kind} with an environment"] += "\\begin{" in text
            if "\\begin{" in text and re.search(r"\\begin|\\\\|&", shown):
                counts[f"{kind} with an environment left as TeX"] += 1
                print(f"{paper.id} has an environment left as TeX")
    for label, count in sorted(counts.items()):
        print(f"{count:7,} {label}")


if __name__ == "__main__":
    main()
