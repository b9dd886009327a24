"""A contents list, whose entries look just like the headings that they repeat."""

from collections import Counter, defaultdict

from attribution.reading.books.lines import LONGEST_PLAIN, Line

LONGEST_ENTRY = 1_500
"""Characters from one entry to the next, summary included."""


def contents_entries(series: list[Line], text: str) -> set[int]:
    """The starts of headings with nothing below them, or a sliver of what the same one has elsewhere."""
    stops = [*(line.start for line in series[1:]), len(text)][: len(series)]
    sizes = [len(text[line.stop : stop].strip()) for line, stop in zip(series, stops, strict=True)]
    longest: defaultdict[str, int] = defaultdict(int)
    for line, size in zip(series, sizes, strict=True):
        longest[line.key] = max(longest[line.key], size)
    thin = [
        not line.is_paragraph and (size == 0 or size < min(LONGEST_ENTRY, 0.15 * longest[line.key]))
        for line, size in zip(series, sizes, strict=True)
    ]
    repeats = Counter(line.key for line in series)
    entries: set[int] = set()
    run: set[str] = set()
    for at, line in enumerate(series):
        if thin[at] and (sizes[at] < LONGEST_PLAIN or run or any(thin[at + 1 : at + 2])):
            run.add(line.key)
            entries.add(line.start)
            continue
        # A list's last entry has the preface below it, but its heading comes again.
        new = line.key not in run or line.number is not None  # Each part's numbers may start again.
        if run and new and repeats[line.key] > 1 and _follows(series[at - 1], line):
            entries.add(line.start)
        run = set()
    return entries


def _follows(before: Line, line: Line) -> bool:
    return before.number is None or line.number is None or line.number > before.number
