"""Who wrote each chapter?"""

from collections.abc import Mapping
from numbers import Integral
from typing import Literal, overload

from attribution.errors import InputError
from attribution.methods.hands.auto import Grouping, group_chapters
from attribution.methods.hands.book import as_anchors
from attribution.methods.hands.vote import Vote, vote_on_chapters
from attribution.reading import Source, read_book

__all__ = ["METHODS", "Grouping", "Vote", "cluster", "vote_beside"]

METHODS = {"auto": group_chapters, "vote": vote_on_chapters}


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
        anchors: The author of any chapters that are known, by file name. They name the groups, and with
            "auto" they guide them too.
        seed: For the random starts and resamples.
    """
    if method not in METHODS:
        raise InputError(f"There is no method “{method}” for chapters. Choose {' or '.join(METHODS)}.")
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1:,}.")
    result: Grouping | Vote = read_book(chapters).derive(METHODS[method], authors, as_anchors(anchors), seed)
    return result


def vote_beside(chapters: Source, grouping: Grouping, *, seed: int = 0) -> Vote:
    """The vote for as many authors as `grouping` has, two at least, with its groups under the same names."""
    rows = grouping.table.dropna(subset="group").set_index("file")
    anchors, like = as_anchors(rows["group"][rows["known"]].to_dict()), as_anchors(rows["group"].to_dict())
    return read_book(chapters).derive(vote_on_chapters, max(2, len(grouping.groups)), anchors, seed, like)
