"""Who wrote which part, laid out for the page and the report."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from attribution.charts.strip import plain_title, text_strip
from attribution.charts.theme import Authors, colours_beside
from attribution.methods.hands import Grouping, Segmentation, Vote
from attribution.reading import Corpus
from attribution.report import chapters
from attribution.report.reliance import HANDS, HANDS_ERRORS
from attribution.report.sections import Report, Section, legend, mark, passage
from attribution.report.tables import titled
from attribution.wording import percent

_MOST_QUOTED = 3  # Mixed chapters in a report.
_MOST_RUNS, _MAINLY = 16, 0.75
_BEFORE, _LONGEST_QUOTE = 300, 100_000  # Characters.
_CONTINUOUS = (
    "The text was cut into windows at three lengths, described by their rates of the commonest words, marks "
    "and pairs, and clustered by kernel k-means. A hidden Markov model, trained by expectation-maximisation "
    "with each sentence's own window left out, then placed the changes of hand between sentences. Unless "
    "given, the number of hands comes from logistic models fitted on texts of known authorship."
)
_KNOWN = (
    "Known texts were compared with the text by the default method of attribution, to guide the division, "
    "and all of each hand's text was then attributed at once to name it."
)


def sections(result: Grouping | Vote | Segmentation, known: Authors = ()) -> list[Section]:
    """The result part by part. The `known` authors keep the colours that they have on other pages."""
    if not isinstance(result, Segmentation):
        return chapters.sections(result, known)
    if len(result.hands) == 1:
        return []
    table = result.table.drop(columns=["start", "end"]).dropna(axis="columns", how="all")
    table["probability"] = table["probability"].map(percent)
    about = (
        "The probability is that the stretch is by that hand, and allows for doubt about the hands "
        "themselves. A change is placed at the likeliest sentence, and may lie a few hundred words away."
    )
    found = [
        Section("Where the hand changes", about, table=titled(table, part="Starts in", opening="Begins"))
    ]
    if len(result.parts):
        table = titled(result.parts, hand="Main hand", share="Its share")
        found.append(Section("Every chapter or scene", table=table, folded=True))
    return found


def reasons(result: Grouping | Vote | Segmentation) -> list[Section]:
    """What tells the hands apart, and why there are so many."""
    if isinstance(result, Vote):
        return []
    if isinstance(result, Segmentation):
        return chapters.marker_sections(result.markers, result.hands) if len(result.hands) > 1 else []
    markers = chapters.marker_sections(result.markers, result.hands) if chapters.has_groups(result) else []
    return [*markers, *chapters.hands_sections(result)]


def methods(result: Grouping | Vote | Segmentation, known: Corpus | None) -> tuple[str, list[str]]:
    """A paragraph that could stand in a paper, and its references."""
    guided = f" {_KNOWN}" * bool(known)
    if isinstance(result, Segmentation):
        return _CONTINUOUS + guided, []
    consensus = f"{chapters.CONSENSUS}{guided} " * isinstance(result, Grouping)
    return consensus + chapters.VOTE, [chapters.POST]


def strip_section(result: Grouping | Segmentation, known: Authors = ()) -> Section:
    pieces = _pieces(result)
    parts = result.parts if isinstance(result, Segmentation) else pieces
    about = "The text from start to end, with a colour for each hand."
    if pieces["doubtful"].any():
        about += " Hatched parts are in doubt."
    if isinstance(result, Segmentation) and len(result.hands) > 1:
        about += _main_hands(result.parts)
    return Section(
        "The hands along the text", about, text_strip(pieces, parts, colours_beside(result.hands, known))
    )


def passage_titles(result: Grouping | Segmentation) -> dict[int, str]:
    """A title for each piece of the strip, by its number."""
    return dict(_pieces(result)["hint"].items())


def passage_section(
    book: Corpus, result: Grouping | Segmentation, piece: int, known: Authors = ()
) -> Section:
    """One piece of the strip. A stretch follows the end of the one before, to show the seam."""
    if isinstance(result, Grouping):
        return chapters.chapter_section(book, result, result.table["file"][piece], known)
    colours, row = colours_beside(result.hands, known), result.table.iloc[piece]
    spans = [(row.hand, row.start, min(row.end, row.start + _LONGEST_QUOTE))]
    if piece:
        before = result.table.iloc[piece - 1]
        spans.insert(0, (before.hand, max(before.start, row.start - _BEFORE), row.start))
    marks = [mark(result.text[start:end], colours[hand], 0.5, hand) for hand, start, end in spans]
    rest = "\n\n[The rest is too long to show.]" * (int(spans[-1][2]) < int(row.end))
    return Section(
        f"Words {row.from_word:,} to {row.to_word:,}: {row.hand}",
        "The last words of the stretch before come first." if piece else "",
        html=legend({hand: colours[hand] for hand, _, _ in spans})
        + passage(["…" * bool(piece), *marks, rest]),
    )


def report(
    book: Corpus,
    result: Grouping | Vote | Segmentation,
    known: Corpus | None = None,
    vote: Vote | None = None,
    **settings: object,
) -> Report:
    """The whole result, with the `known` texts and `settings` behind it, and the `vote` beside it."""
    authors = {document.author for document in known or ()}
    parts = [*sections(result, authors), *reasons(result)]
    if isinstance(result, Grouping):
        mixed = result.table["file"][result.table["mixed"]][:_MOST_QUOTED]
        parts += [chapters.chapter_section(book, result, file, authors) for file in mixed]
        parts += chapters.vote_sections(result, vote, authors)
    texts = {"Part": book}
    if not isinstance(result, Vote):
        parts.insert(0, strip_section(result, authors))
        if known:
            texts["Known"] = known
    return Report(
        "Who wrote which part?",
        result.summary,
        parts,
        texts,
        *methods(result, known),
        settings,
        result.notes,
        method=HANDS[type(result)],
        errors=HANDS_ERRORS,
    )


def listed_settings(method: str, authors: int | None, marks: Mapping[str, str], seed: int) -> dict[str, Any]:
    """The settings as a report lists them."""
    listed = "; ".join(f"{part}: {author}" for part, author in marks.items()) or "none"
    return {"method": method, "authors": authors or "not given", "marks": listed, "seed": seed}


def _main_hands(parts: pd.DataFrame) -> str:
    """Each hand's chapters or scenes in words, if they come in few runs."""
    parts = parts.assign(hand=("Mainly " + parts["hand"]).where(parts["share"] >= _MAINLY, "Shared"))
    runs = parts.groupby((parts["hand"] != parts["hand"].shift()).cumsum().to_numpy()).agg(
        hand=("hand", "first"), first=("part", "first"), last=("part", "last")
    )
    if len(runs) > _MOST_RUNS:
        return ""
    runs["span"] = [
        " to ".join(map(plain_title, dict.fromkeys([run.first, run.last]))) for run in runs.itertuples()
    ]
    spans = runs.groupby("hand", sort=False)["span"].agg("; ".join)
    return "".join(f"\n\n{hand}: {own}." for hand, own in spans.items())


def _pieces(result: Grouping | Segmentation) -> pd.DataFrame:
    """The stretches, or the chapters that were long enough to judge."""
    if isinstance(result, Segmentation):
        pieces = result.table.assign(doubtful=result.doubtful)
        hints = [
            f"Words {row.from_word:,} to {row.to_word:,}: {row.hand}, {percent(row.probability)}"
            for row in pieces.itertuples()
        ]
        return pieces.assign(hint=hints)
    pieces = result.table.dropna(subset="group").rename(columns={"file": "part", "group": "hand"})
    ends = pieces["words"].astype(int).cumsum()
    hints = pieces["part"] + ": " + pieces["hand"] + (" and " + pieces["second"]).fillna("")
    return pieces.assign(from_word=ends - pieces["words"].astype(int) + 1, to_word=ends, hint=hints)
