"""The hands of a book's chapters, laid out as sections."""

from collections.abc import Sequence

import pandas as pd

from attribution.charts.chapters import hands_chart, inside_chart, support_chart, vote_chart
from attribution.charts.theme import PALETTE, Authors, colours_beside
from attribution.methods.hands import Grouping, Vote
from attribution.methods.hands.counting import LIKELY
from attribution.methods.hands.grouping import STEADY
from attribution.reading import Corpus
from attribution.report.sections import Section, legend, mark, passage
from attribution.report.tables import titled
from attribution.wording import percent

_LONGEST_QUOTE = 100_000  # Characters.
_MOST_NARROW = 15  # Chapters whose votes fit on a phone.
_ALL_DIFFER = " But the chapters all differ far more than those of one author do."
CONSENSUS = (
    "Each chapter was described by its rates of 3,000 words and marks and 2,000 pairs at most, weighted "
    "against rare and bursty ones, with the variation found inside chapters damped. Chapters were grouped by "
    "k-means on cosine similarity, by consensus over random halves of the features, with chapter order as a "
    "prior where the groups came in runs. Unless their number was given, a logistic model fitted on "
    "books of known authorship decided whether there are several hands, and then took the most groups "
    "whose separation passes a fitted limit. Sections of about 200 tokens were scored "
    "against the other chapters, and smoothed by a hidden Markov chain."
)
VOTE = (
    "In the vote, k-means was run on each of four feature sets (sentence length and lexical diversity; "
    "punctuation; the ten commonest tokens; for English, six parts of speech), the clusters were matched "
    "across the sets, and each chapter went to the majority."
)
POST = "AICBT (no date). “Authorship Attribution with Python”. https://aicbt.com/authorship-attribution/"


def sections(result: Grouping | Vote, known: Authors = ()) -> list[Section]:
    """The result itself. The `known` authors keep the colours that they have on other pages."""
    if isinstance(result, Vote):
        return _vote_sections(result, known)
    return [*_group_sections(result, known), _table_section(result)]


def vote_sections(grouping: Grouping, vote: Vote | None, known: Authors = ()) -> list[Section]:
    """The plain vote, as a second opinion on a grouping."""
    if vote is None:
        return []
    if len(grouping.hands) == 1:
        remark = (
            "The vote always splits a book, even one by a single author, so its two groups prove nothing."
        )
    else:
        same = (vote.table["group"] == grouping.table["group"]).sum()
        remark = (
            f"It is a simpler and less accurate method than the main one, and agrees with it on {same:,} of "
            f"{grouping.table['group'].count():,} chapters."
        )
    own_notes = [note for note in vote.notes if note not in grouping.notes]
    return _vote_sections(vote, known, [remark, *own_notes])


def chapter_section(book: Corpus, grouping: Grouping, file: str, known: Authors = ()) -> Section:
    """One chapter's text, with each hand highlighted."""
    text = next(chapter.text for chapter in book if chapter.name == file)
    colours = colours_beside(grouping.hands, known)
    rows = grouping.sections[grouping.sections["file"] == file]
    shown = rows[rows["start"] < _LONGEST_QUOTE].fillna({"probability": 0.5})
    marks = [
        mark(text[row.start : row.end], colours[row.group], 1.4 * row.probability - 0.7, row.group)
        for row in shown.itertuples()
    ]
    rest = "\n\n[The rest is too long to show.]" if len(shown) < len(rows) else ""
    about = (
        "The deeper the colour, the clearer the hand. A change is placed only to within a few hundred words."
    )
    return Section(
        f"Inside {file}",
        about if rows["probability"].notna().any() else "",
        html=legend({name: colours[name] for name in shown["group"]}) + passage([*marks, rest]),
    )


def has_groups(grouping: Grouping) -> bool:
    """Whether there are several hands, each with chapters enough to be measured."""
    chosen = grouping.table.dropna(subset="group").query("not known")
    return len(grouping.hands) > 1 and bool(chosen["support"].notna().all())


def _group_sections(grouping: Grouping, known: Authors) -> list[Section]:
    if not has_groups(grouping):
        return []
    colours = colours_beside(grouping.hands, known)
    parts = [
        Section(
            "Chapter by chapter",
            "The book was grouped again and again on random halves of the evidence. A chapter's support is "
            f"how often it fell to the same hand. Hatched chapters are doubtful: under {STEADY:.0%}, or in "
            "groups that hardly differ. Support shows steadiness, and is not the chance of being right."
            + (" Colours repeat: point at a bar for its hand." if len(colours) > len(PALETTE) else ""),
            support_chart(grouping, colours),
        )
    ]
    if grouping.sections["probability"].notna().any():
        about = (
            "Each column is a chapter, read from top to bottom. Its sections are judged by the other "
            "chapters alone, and are faint where the hand is unclear."
        )
        parts.append(Section("Inside the chapters", about, inside_chart(grouping, colours)))
    return parts


def marker_sections(markers: pd.DataFrame, hands: Sequence[str]) -> list[Section]:
    if markers.empty:
        return []
    entries = [f"“{row.marker}”  {row.rate:.1f} against {row.elsewhere:.1f}" for row in markers.itertuples()]
    ranked = markers.assign(entry=entries, rank=markers.groupby("group").cumcount())
    table = ranked.pivot(index="rank", columns="group", values="entry").rename_axis(index=None, columns=None)
    table = table[[name for name in hands if name in table]]
    about = (
        "What each hand favours, with its uses per 1,000 words and marks against the rest of the text's. "
        "Small words and punctuation suggest different authors. If names and subjects lead the lists, the "
        "hands may only be plot lines or topics."
    )
    return [Section("What tells the hands apart", about, table=table)]


def hands_sections(grouping: Grouping) -> list[Section]:
    if grouping.evidence.empty:
        return []
    about = (
        "Any book can be cut into groups, even one by a single author. Judged by style alone, the chance "
        f"that this book's clearest groups are different hands is {percent(grouping.several)}."
    )
    if grouping.several <= LIKELY:
        all_differ = grouping.estimate == grouping.table["group"].count()
        return [Section("How many hands?", about + _ALL_DIFFER if all_differ else about)]
    about += (
        " Each bar shows how far apart the two closest groups are. The estimate is the largest number that "
        "passes the line, or else the one that comes nearest."
    )
    return [Section("How many hands?", about, hands_chart(grouping))]


def _table_section(grouping: Grouping) -> Section:
    table = titled(grouping.table, file="Chapter", group="Hand", second="Second hand", known="Author given")
    return Section("Every chapter", table=table.rename_axis("No.").rename(lambda at: at + 1), folded=True)


def _vote_sections(vote: Vote, known: Authors, remarks: Sequence[str] = ()) -> list[Section]:
    about = "Each feature set groups the chapters on its own, and the majority wins."
    if vote.table["tie_break"].notna().any():
        about += " A tie-break shows which side a tied chapter's most distinctive sections take."
    chart = vote_chart(vote, colours_beside(vote.hands, known))
    votes = titled(vote.table, file="Chapter", group="Majority", tie_break="Tie-break")
    return [
        Section("The plain vote", " ".join([about, *remarks]), chart, wide=len(vote.table) > _MOST_NARROW),
        Section("Every vote", table=votes, folded=True),
        Section("The vote's feature values", table=vote.features.rename_axis("Chapter"), folded=True),
    ]
