"""Papers per year, stacked by subject. Only `draw` loads matplotlib."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from bot.rules.text.wording import counted
from storage.models.paper import Paper

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Counts = dict[str, dict[int, int]]

OTHER = "other"
ALT_TEXT_LIMIT = 1024

# Five of Okabe and Ito's colours, which stay apart under the common colour blindnesses.
_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7")
_OTHER_COLOUR = "#646b78"
# The picture brings its own background, since no text colour suits both light and dark themes.
_BACKGROUND = "#23262d"
_TEXT = "#e8eaed"
_GRID = "#434852"
# A phone shows these 960 by 640 pixels about 330 wide, where the type is still 11 pixels high.
_INCHES = (4.8, 3.2)
_DPI = 200
_TYPE_SIZE = 11.5
_PADDING = 0.11  # inches; Discord rounds the corners off
_FEWEST_SLOTS = 5  # so that a single year is a bar, not a wall
_LEAST_HEIGHT = 3  # papers; so that a single paper does not look like a peak
_MOST_YEAR_LABELS = 8
_DIGITS_ACROSS = 24  # how many digits of totals fit over the bars
_LEGEND_LINE = 45  # characters
_LEGEND_SWATCH = 4  # characters


def counts(papers: Iterable[Paper]) -> Counts:
    """Papers by primary subject and year: the commonest subjects first, then "other"."""
    by_subject: dict[str, Counter[int]] = defaultdict(Counter)
    for paper in papers:
        subject = paper.categories[0] if paper.categories else OTHER
        by_subject[subject][paper.submitted.year] += 1
    other = by_subject.pop(OTHER, Counter())
    ranked = sorted(by_subject, key=lambda subject: (-by_subject[subject].total(), subject))
    series = {subject: by_subject[subject] for subject in ranked[: len(_COLOURS)]}
    for subject in ranked[len(_COLOURS) :]:
        other.update(by_subject[subject])
    if other:
        series[OTHER] = other
    return {subject: dict(sorted(years.items())) for subject, years in series.items()}


def describe(counts: Counts) -> str:
    """The chart's figures in words, for its alt text."""
    years = _totals(counts)
    if not years:
        return "An empty chart of papers per year."
    first = min(years)
    last = max(years)
    period = f"in {first}" if first == last else f"from {first} to {last}"
    subjects = ", ".join(f"{subject} {sum(series.values())}" for subject, series in counts.items())
    by_year = ", ".join(f"{year}: {number}" for year, number in sorted(years.items()))
    text = (
        "Bar chart of papers per year, stacked by subject: "
        f"{counted(years.total(), 'paper')} {period}. "
        f"By subject: {subjects}. By year: {by_year}."
    )
    if len(text) <= ALT_TEXT_LIMIT:
        return text
    whole_stats, _, _ = text[: ALT_TEXT_LIMIT - 1].rpartition(",")
    return whole_stats + "…"


def draw(counts: Counts) -> bytes:
    """A PNG. Loading matplotlib takes a second or more, so call it off the event loop."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    layout = ConstrainedLayoutEngine(w_pad=_PADDING, h_pad=_PADDING)
    figure = Figure(figsize=_INCHES, dpi=_DPI, facecolor=_BACKGROUND, layout=layout)
    axes = figure.add_subplot(facecolor=_BACKGROUND)
    axes.set_title("Papers per year", loc="left", color=_TEXT, size=_TYPE_SIZE, weight="bold")
    if totals := _totals(counts):
        _draw_bars(axes, counts)
        _draw_years(axes, min(totals), max(totals))
        _draw_scale(axes, totals)
        _draw_legend(axes, list(counts))
    else:
        axes.set_axis_off()
        _write(axes, 0.5, 0.5, "Nothing to chart", anchor="center")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


def _totals(counts: Counts) -> Counter[int]:
    return sum(map(Counter, counts.values()), Counter())


def _colour(subject: str, subjects: list[str]) -> str:
    if subject == OTHER:
        return _OTHER_COLOUR
    return _COLOURS[subjects.index(subject) % len(_COLOURS)]


def _write(axes: "Axes", x: float, y: float, text: str, *, anchor: str) -> None:
    axes.text(x, y, text, ha="center", va=anchor, color=_TEXT, size=_TYPE_SIZE)


def _draw_bars(axes: "Axes", counts: Counts) -> None:
    heights: Counter[int] = Counter()
    for subject, series in counts.items():
        axes.bar(
            list(series),
            list(series.values()),
            bottom=[heights[year] for year in series],
            width=0.82,
            color=_colour(subject, list(counts)),
            edgecolor=_BACKGROUND,  # A gap separates the subjects, whatever their colours.
            linewidth=0.6,
        )
        heights.update(series)


def _draw_years(axes: "Axes", first: int, last: int) -> None:
    span = last - first + 1
    margin = 0.6 + max(_FEWEST_SLOTS - span, 0) / 2
    step = next((step for step in (1, 2, 5) if span <= step * _MOST_YEAR_LABELS), 10)
    anchor = last if step <= 2 else 0
    years = [year for year in range(first, last + 1) if (year - anchor) % step == 0]
    axes.set_xlim(first - margin, last + margin)
    axes.set_xticks(years, [str(year) for year in years])
    tick_length = 3 if step > 1 else 0
    axes.tick_params(axis="x", colors=_TEXT, labelsize=_TYPE_SIZE, length=tick_length, pad=4)
    axes.spines[["left", "top", "right"]].set_visible(False)
    axes.spines["bottom"].set_color(_GRID)


def _draw_scale(axes: "Axes", totals: Counter[int]) -> None:
    """Each year's total over its bar where there is room, and otherwise an axis."""
    from matplotlib.ticker import MaxNLocator

    tallest = max(_LEAST_HEIGHT, *totals.values())
    digits = max(len(str(tallest)), 2)
    bars = max(totals) - min(totals) + 1
    if bars * digits <= _DIGITS_ACROSS:
        axes.set_ylim(0, tallest * 1.16)
        axes.set_yticks([])
        for year, total in totals.items():
            _write(axes, year, total + tallest * 0.015, str(total), anchor="bottom")
        return
    axes.set_ylim(0, tallest * 1.05)
    axes.yaxis.set_major_locator(MaxNLocator(nbins=5, integer=True, steps=[1, 2, 5, 10]))
    axes.tick_params(axis="y", colors=_TEXT, labelsize=_TYPE_SIZE, length=0)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=_GRID, linewidth=0.6)


def _legend_columns(subjects: list[str]) -> list[list[str]]:
    """The subjects in reading order, in as few and as even rows as fit."""
    for rows in range(1, len(subjects)):
        count = math.ceil(len(subjects) / rows)
        columns = [subjects[start::count] for start in range(count)]
        if sum(max(map(len, column)) + _LEGEND_SWATCH for column in columns) <= _LEGEND_LINE:
            return columns
    return [subjects]


def _draw_legend(axes: "Axes", subjects: list[str]) -> None:
    from matplotlib.patches import Patch

    columns = _legend_columns(subjects)
    labels = list(chain.from_iterable(columns))  # matplotlib fills a column at a time
    legend = axes.figure.legend(
        [Patch(color=_colour(subject, subjects)) for subject in labels],
        labels,
        loc="outside lower center",
        ncols=len(columns),
        frameon=False,
        fontsize=_TYPE_SIZE,
        labelcolor=_TEXT,
        handlelength=0.9,
        handleheight=0.9,
        handletextpad=0.4,
        columnspacing=1.2,
        labelspacing=0.25,
        borderpad=0.1,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # A subject is text, even with dollar signs in it.
