"""Who wrote each chapter?"""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Literal, overload

from attribution.errors import InputError
from attribution.methods.hands.book import Anchors, as_anchors
from attribution.methods.hands.grouping import Grouping, group_chapters
from attribution.methods.hands.vote import Vote, vote_on_chapters
from attribution.reading import Corpus, Source, read_book

__all__ = ["METHODS", "Grouping", "Vote", "cluster", "second_opinion"]

METHODS: dict[str, Callable[[Corpus, int | None, Anchors, int], Grouping | Vote]] = {
    "auto": group_chapters,
    "vote": vote_on_chapters,
}


@overload
def cluster(
    chapters: Source,
    *,
    authors: int | None = None,
    method: Literal["auto"] = "auto",
    anchors: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Grouping: ...
@overload
def cluster(
    chapters: Source,
    *,
    authors: int | None = None,
    method: str,
    anchors: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Grouping | Vote: ...
def cluster(
    chapters: Source,
    *,
    authors: int | None = None,
    method: str = "auto",
    anchors: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Grouping | Vote:
    """Group the chapters of a book by author.

    Args:
        chapters: Chapter files, or one file that holds the whole book.
        authors: How many there are. If not given, "auto" estimates it, and "vote" takes two or as many as
            `anchors` names.
        method: "auto", or "vote" for k-means on four simple feature sets and a majority.
        anchors: The author of any chapters that are known, by file name. They name the hands, and with
            "auto" they guide them too.
        seed: For the random starts and resamples.
    """
    if method not in METHODS:
        raise InputError(f"There is no method “{method}” for chapters. Choose {' or '.join(METHODS)}.")
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1:,}.")
    return METHODS[method](read_book(chapters), authors, as_anchors(anchors), seed)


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
