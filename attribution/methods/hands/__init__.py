"""Who wrote which part of a book, a play or a report?"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from numbers import Integral
from typing import Literal, overload

from attribution.errors import InputError
from attribution.methods.hands.book import as_anchors
from attribution.methods.hands.grouping import Grouping, as_counted, group_chapters
from attribution.methods.hands.segmenting import Segmentation, segment_work
from attribution.methods.hands.vote import Vote, vote_on_chapters
from attribution.methods.hands.work import is_play, marked, work_of
from attribution.reading import Corpus, Source, read, read_book, read_known

__all__ = ["METHODS", "Grouping", "Segmentation", "Vote", "cluster", "second_opinion", "segment"]

METHODS = ("auto", "vote")


@overload
def cluster(
    chapters: Source,
    *,
    known: Source | None = None,
    authors: int | None = None,
    method: Literal["auto"] = "auto",
    anchors: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Grouping: ...
@overload
def cluster(
    chapters: Source,
    *,
    known: Source | None = None,
    authors: int | None = None,
    method: str,
    anchors: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Grouping | Vote: ...
def cluster(
    chapters: Source,
    *,
    known: Source | None = None,
    authors: int | None = None,
    method: str = "auto",
    anchors: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Grouping | Vote:
    """Group the chapters of a book by author.

    Args:
        chapters: Chapter files, or one file that holds the whole book.
        known: Texts by any of the authors, or by suspects, with a folder for each. They name the hands, and
            the chapters that they clearly give to an author guide the rest. The vote does not use them.
        authors: How many there are. If not given, "auto" estimates it, and "vote" takes two or as many as
            `anchors` names.
        method: "auto", or "vote" for k-means on four simple feature sets and a majority.
        anchors: The author of any chapters that are known, by file name. They name the hands, and with
            "auto" they guide them too.
        seed: For the random starts and resamples.
    """
    if method not in METHODS:
        raise InputError(f"There is no method “{method}” for chapters. Choose {' or '.join(METHODS)}.")
    _check_seed(seed)
    book = read_book(chapters)
    if method == "vote":
        return vote_on_chapters(book, authors, as_anchors(anchors), seed)
    group = partial(group_chapters, book, _known(known), anchors=as_anchors(anchors), seed=seed)
    grouping = group(authors=authors)
    if authors or len(grouping.hands) > 1 or not is_play(book):
        return grouping
    # Scenes are too few and too uneven to count the hands by.
    with suppress(InputError):
        whole = segment(book, known, seed=seed)
        if len(whole.hands) > 1:
            return as_counted(group(authors=len(whole.hands)), whole.summary.partition(":")[0], whole.several)
    return grouping


def segment(
    text: Source,
    known: Source | None = None,
    *,
    authors: int | None = None,
    marks: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Segmentation:
    """Say how many hands wrote one continuous text, and where each begins.

    Args:
        text: One file, or several that are read end to end.
        known: Texts by any of the hands, or by suspects, with a folder for each author. One that is an
            excerpt of the text counts as a marked passage.
        authors: How many there are. If not given, it is estimated.
        marks: The authors of any passages that are known. A passage is a chapter's or a scene's name, or is
            quoted, whole or as “first words … last words”.
        seed: For the random starts.
    """
    _check_seed(seed)
    work = work_of(read(text))
    return segment_work(work, *marked(work, marks or {}, _known(known)), authors, seed)


def second_opinion(chapters: Source, grouping: Grouping, *, seed: int = 0) -> Vote | None:
    """The vote for as many hands as `grouping` has, two at least, under the same names.

    `None` if each chapter has its own hand, or the chapters are too much alike for a vote.
    """
    rows = grouping.table.dropna(subset="group").set_index("file")
    if len(grouping.hands) == len(rows):
        return None
    anchors, like = as_anchors(rows["group"][rows["known"]].to_dict()), as_anchors(rows["group"].to_dict())
    try:
        return vote_on_chapters(read_book(chapters), max(2, len(grouping.hands)), anchors, seed, like)
    except InputError:
        return None


def _known(known: Source | None) -> Corpus:
    return read_known(known) if known else Corpus(())


def _check_seed(seed: int) -> None:
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1:,}.")
