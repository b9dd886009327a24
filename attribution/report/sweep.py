"""Whether the answer survives other settings, laid out for the page and the report."""

from attribution.charts.sweep import grid_chart
from attribution.charts.theme import author_colours
from attribution.evaluation.sweep import Sweep
from attribution.features.frequent.settings import RANGE
from attribution.methods.scorers.delta import CosineDelta
from attribution.methods.style_map.marks import labels
from attribution.report.sections import Report, Section
from attribution.report.tables import titled

METHODS = (
    "To test its robustness, the closest candidate was also found by the default method, by bigram scoring, "
    f"and by cosine Delta and Burrows's Delta on {RANGE}."
)
_MOST_DRAWN = 60  # Texts.


def sections(result: Sweep) -> list[Section]:
    votes = result.votes
    shown = votes.max(axis=1).nsmallest(_MOST_DRAWN).index
    texts = result.checked.questioned
    names = dict(zip((text.name for text in texts), labels(texts), strict=True))
    about = (
        "To be closest is no verdict: someone is always closest, even to a text by someone else. The "
        "settings read the same words, so they can also be wrong together."
    )
    if len(shown) < len(votes):
        about += f" The grid shows the {len(shown)} texts on which they differ most."
    return [
        Section(
            "The closest candidate under each setting",
            f"{result.summary}\n\n{about}",
            grid_chart(result.table[result.table.file.isin(shown)], names, author_colours(result.authors)),
            caption=f"The closest candidate for each text, under {result.settings} methods and settings.",
        ),
        Section("The grid in numbers", table=titled(result.table), folded=True),
    ]


def report(result: Sweep) -> Report:
    return Report(
        "Does the answer survive other settings?",
        result.summary,
        sections(result),
        {"Known": result.checked.known, "Questioned": result.checked.questioned},
        METHODS,
        CosineDelta.references,
        result.features.changed,
        result.notes,
    )
