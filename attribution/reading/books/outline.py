"""Which lines of a book are its chapter headings.

Lines that look like headings are sorted into series: by the word beside their number, by their level in
the file's structure, or by their look. The series that divides the book best is its chapters: the
surest kind, unless its sections are far too long for chapters. `completed` then adds the headings that
explain what that series leaves unexplained.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from attribution.reading.books.contents import LONGEST_ENTRY, contents_entries
from attribution.reading.books.headings import CHAPTER, PART, is_matter
from attribution.reading.books.lines import LONGEST_HEADING, Line
from attribution.reading.documents import UNTITLED

_LONGEST_PAGE = 6_000
_SHORTEST_CHAPTER, _LONGEST_CHAPTER = 1_000, 100_000  # Characters, of a series' usual section.


def best_series(lines: list[Line], text: str) -> tuple[list[Line], set[int]]:
    """The chapter headings, and the starts of the lines that are entries of a contents list."""
    by_label, by_look = defaultdict(list), defaultdict(list)
    repeats = Counter(line.key for line in lines)
    for line in lines:
        if found := line.numbering:
            by_label[found.label, "" if found.label in (CHAPTER, PART) else found.style].append(line)
        # “The Three Tools” reads as a third “The”, so a line with a number may be a plain title too.
        titled = not found or (found.title and found.label not in ("", CHAPTER, PART))
        if titled and line.alone and not line.level and (found or repeats[line.key] <= 2):
            by_look[line.text.isupper()].append(line)
    listed: set[int] = set()
    ranked: list[tuple[int, float, list[Line]]] = []

    def enter(rank: int, series: list[Line], weight: float = 1, least: float = 1.3) -> None:
        # Sections of very unequal size count as fewer; all that stands before the first counts as one.
        sizes = [b - a for a, b in pairwise([0, *(line.start for line in series), len(text)])]
        effective = len(text) ** 2 / max(sum(size**2 for size in sizes), 1)
        if sum(not is_matter(line.text) for line in series) > 1 and effective >= least:
            too_long = sum(len(text) / effective > times * _LONGEST_CHAPTER for times in (1, 3))
            ranked.append((rank - too_long, effective * weight, series))

    def unlisted(series: list[Line]) -> list[Line]:
        entries = contents_entries(series, text)
        listed.update(entries)
        return [line for line in series if line.start not in entries]

    parts = [line.start for line in by_label[PART, ""] if line.alone]
    for (label, style), series in by_label.items():
        if label in (CHAPTER, PART):
            series = _without_repeats(unlisted(_without_strays(series)))
            enter(
                2 if label == CHAPTER else 1, series, 1 if label == CHAPTER else 0.5, 1.3 + len(series) / 20
            )
        else:
            series = unlisted(series)
            series = [line for line in series if line.alone] if style == "year" else _counting_up(series)
            # Numbers that start again count sections of something else, unless that is a part of the book.
            restarts = sum(
                b.key == "1" and bisect_left(parts, a.start) == bisect_left(parts, b.start)
                for a, b in pairwise(series)
            )
            # A list counts up too, but has no chapters between. Of equal series, the file's own is safer.
            spread = _usual_size(series) >= _SHORTEST_CHAPTER
            enter(1, series, 0.99 / (1 + restarts), 1.3 if spread else max(1.3, len(series) / 5))
    for level in sorted({line.level for line in lines} - {0}):
        series = unlisted([line for line in lines if line.level in (level, UNTITLED)])
        above = [line for line in lines if 0 < line.level <= level]
        groups = sum(a.level < level == b.level for a, b in pairwise(above))
        titles_parts = all(line.numbering and line.numbering.label == PART for line in series)
        enter(1, series, (0.25 if titles_parts else 1) / max(groups, 1))
    for in_capitals, series in by_look.items():
        series = [line for line in unlisted(series) if _is_plain_title(line.text)]
        if len(series) * LONGEST_ENTRY / 2 < len(text):
            enter(0, series, 2 if in_capitals else 1, max(2.5, len(series) / 3))
    best = max(ranked, key=lambda entry: entry[:2], default=(0, 0, []))[2]
    # The list's own heading has nothing below it either, but it does not come again.
    own = [line for line in lines if repeats[line.key] == 1 and is_matter(line.text)]
    return best, listed - {line.start for line in best + own}


def completed(series: list[Line], lines: list[Line], length: int) -> list[Line]:
    """The series with the headings among `lines` that it lacks, each with a chapter's worth of text below.

    Those are a misspelt heading whose number it skips, a part that has no chapters of its own, and a second
    series before or after it, such as the letters that open a novel.
    """
    if not series:
        return series
    starts = [line.start for line in series]
    between = defaultdict(list)
    for line in lines:
        at = bisect_left(starts, line.start)
        if line.alone and starts[at : at + 1] != [line.start]:
            between[at].append(line)
    found = {
        line
        for at, (before, after) in enumerate(pairwise(series), 1)
        for line in between[at]
        if before.number and line.number == before.number + 1 and after.number == before.number + 2
        if _style(line) == _style(before) and line.text[:2] == before.text[:2]
    }
    # A part's title stands right above a first chapter, and its fellows look like it.
    titles = {
        _pattern(line)
        for at, chapter in enumerate(series)
        for line in between[at][-2:]
        if chapter.number == 1 and chapter.start - line.start < LONGEST_HEADING
    } - {None}
    others = [line for at in sorted(between) for line in between[at]]
    peers = [line for line in others if _pattern(line) in titles]
    if sum(_size(line, starts, length) < LONGEST_HEADING for line in peers) > 1 or PART in titles:
        found.update(line for line in peers if line.start > starts[0])
    last = between[len(series)]
    appendix = next((line.start for line in last if is_matter(line.text)), length)
    for outside in (between[0], [line for line in last if line.start < appendix]):
        labels = {line.numbering.label for line in outside if line.numbering} - {"", PART}
        for label in sorted(labels):
            run = _counting_up([line for line in outside if line.numbering and line.numbering.label == label])
            found.update(run if _usual_size(run) >= _SHORTEST_CHAPTER else ())
    every = sorted([*starts, *(line.start for line in found)])
    added = [
        line for line in found if _size(line, every, length) >= _SHORTEST_CHAPTER * (1 + 2 * (line in peers))
    ]
    return sorted([*series, *added], key=lambda line: line.start)


def _pattern(line: Line) -> str | None:
    """What the titles of a book's parts have in common: the word for a part, or all but their first word."""
    if line.numbering and line.numbering.label == PART:
        return PART if line.number or line.text.isupper() or line.text.istitle() else None
    words = line.text.rstrip(".").split()
    return " ".join(words[1 + (words[:1] in (["THE"], ["The"])) :][:1]) or None


def _style(line: Line) -> str:
    return line.numbering.style if line.numbering else ""


def _size(line: Line, starts: list[int], length: int) -> int:
    """The characters from a line to the next of these starts."""
    at = bisect_left(starts, line.start + 1)
    return (starts[at] if at < len(starts) else length) - line.stop


def _usual_size(series: list[Line]) -> float:
    return median([after.start - line.stop for line, after in pairwise(series)] or [0])


def _is_plain_title(words: str) -> bool:
    """Capitals, or a phrase that is no sentence."""
    if words.isupper():
        return words[-1] not in "!?:,"
    long = [word for word in words.split() if len(word) > 3]
    in_title_case = all(not word[0].islower() for word in long)
    return words[-1].isalnum() and (
        in_title_case or (len(words.split()) < 7 and not re.search("[.,;]", words))
    )


def _without_strays(series: list[Line]) -> list[Line]:
    """Drop mentions of a chapter in running text, and sentences such as “Chapter closed.”"""
    set_apart = {line.key for line in series if line.alone}
    series = [line for line in series if line.alone or line.opens or line.key not in set_apart]
    between = zip(series, series[1:], series[2:], strict=False)
    strays = {
        line
        for before, line, after in between
        if line.number is None and before.number and after.number == before.number + 1
    }
    return [line for line in series if line not in strays]


def _without_repeats(series: list[Line]) -> list[Line]:
    """Drop a chapter's heading where it comes again as a running head, and not as a misprinted number."""
    again = {
        line
        for before, line in pairwise(series)
        if before.text.casefold() == line.text.casefold() and line.key != "1"
        if line.start - before.start < _LONGEST_PAGE
    }
    return [line for line in series if line not in again]


def _counting_up(series: list[Line]) -> list[Line]:
    """The best run whose numbers count up. One may be missed, and counting may start again from 1."""
    chains: dict[int, tuple[float, int]] = {}  # By last number: the chain's worth, and its last line.
    best, links = (0.0, -1), []
    for at, line in enumerate(series):
        number = line.number or 0
        options = [(1.0 if number <= 2 else 0.1, -1)]
        for step, worth in ((1, 1.0), (2, 0.4), (3, 0.2)):
            if number - step in chains:
                options.append((chains[number - step][0] + worth, chains[number - step][1]))
        if number == 1:
            options.append((best[0] - 0.5, best[1]))
        worth, link = max(options)
        links.append(link)
        chains[number] = max(chains.get(number, (0.0, -1)), (worth, at), key=lambda chain: chain[0])
        best = max(best, (worth, at), key=lambda chain: chain[0])
    chain, at = [], best[1] if best[0] >= 2 else -1
    while at >= 0:
        chain.append(series[at])
        at = links[at]
    return chain[::-1]
