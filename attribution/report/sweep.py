"""Whether the answer survives other settings, laid out for the page and the report."""

from attribution.charts.sweep import grid_chart
from attribution.charts.theme import author_colours
from attribution.evaluation.sweep import Sweep
from attribution.features.frequent.settings import RANGE
from attribution.methods.attribute.verdict import Attribution
from attribution.methods.scorers.delta import CosineDelta
from attribution.methods.style_map.marks import labels
from attribution.report.reliance import citable
from attribution.report.sections import Report, Section
from attribution.report.tables import titled
from attribution.wording import listed

METHODS = (
    f"To test its robustness, the closest candidate was found by {citable('auto').lower()} (the default "
    f"method), by bigram scoring, and by cosine Delta and Burrows's Delta on {RANGE}."
)
_MOST_DRAWN, _MOST_NARROW = 60, 6  # Texts in the grid, and on a phone.


def sections(result: Sweep, verdicts: Attribution | None = None) -> list[Section]:
    """The grid. A steady column can pass for a verdict, so the texts that `verdicts` leave open are named."""
    votes = result.votes
    shown = votes.max(axis=1).nsmallest(_MOST_DRAWN).index
    texts = result.checked.questioned
    names = dict(zip((text.name for text in texts), labels(texts), strict=True))
    about = (
        "To be closest is no verdict: someone is always closest, even to a text by someone else. The "
        "settings read the same words, so they can also be wrong together."
    )
    if verdicts and (unnamed := verdicts.table.file[verdicts.table.author.isna()].tolist()):
        about += f" No author is named for {listed(unnamed, 3)}, and agreement here does not change that."
    if len(shown) < len(votes):
        about += f" The grid shows the {len(shown)} texts on which they differ most."
    return [
        Section(
            "The closest candidate under each setting",
            f"{result.summary}\n\n{about}",
            grid_chart(result.table[result.table.file.isin(shown)], names, author_colours(result.authors)),
            wide=len(shown) > _MOST_NARROW,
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
