"""Running heads and page numbers, in text that was laid out in pages."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from attribution.reading.books.headings import CHAPTER, numbering
from attribution.reading.drafts import HEADING_MARKS, MARGINS, PAGE_BREAK, Draft

_NUMBER = (
    r"[-–—\[( ]{0,3}(?:(?:[Pp]age|[Pp]\.|Seite|Página) ?)?"
    r"(\d{1,4})(?: ?(?:of|/|von|de) ?\d{1,4})?[-–—\]) ]{0,3}"
)
_PAGE_NUMBER = re.compile(rf"{_NUMBER}|[ivx]{{1,6}}")
_NUMBER_LINE = re.compile(rf"\n[ \t]*+{_NUMBER}[ \t]*(?=\n)")
_DIGITS = re.compile(r"\d{1,4}")
_EDGE_LINES = 2
_LONGEST_HEAD = 120
_LONGEST_PAGE = 6_000
_SENTENCE_ENDS = tuple(".!?…:\"'”’»«)。！？」』")


def remove_margins(draft: Draft) -> None:
    """Remove what repeats or counts up at the edges of pages, and join the pages."""
    if PAGE_BREAK not in draft.text and not _find_page_breaks(draft):
        return
    pages = [page.strip("\n").split("\n") for page in draft.text.split(PAGE_BREAK)]
    edges = [_edges(lines) for lines in pages]
    seen = defaultdict(set)
    for number, (lines, edge) in enumerate(zip(pages, edges, strict=True)):
        for at in edge:
            for form in _forms(lines[at], number):
                seen[form].add(number)
    running = {form for form, numbers in seen.items() if _runs(sorted(numbers), sum(map(bool, edges)))}
    bodies = []
    for number, (lines, edge) in enumerate(zip(pages, edges, strict=True)):
        outermost = {min(edge), max(edge)} if edge else set()
        for at in sorted(edge):
            alone = at in outermost and _PAGE_NUMBER.fullmatch(lines[at].strip())
            if alone or running.intersection(_forms(lines[at], number)):
                draft.discard(MARGINS, lines[at])
                lines[at] = ""
        bodies.append("\n".join(lines).strip("\n"))
    bodies = [body for body in bodies if body.strip()]
    draft.text = "".join(body + _joint(body, after) for body, after in pairwise([*bodies, ""]))


def _find_page_breaks(draft: Draft) -> bool:
    """Mark pages in plain text whose page numbers stand on lines of their own.

    Numbered sections look the same, but never interrupt a sentence.
    """
    text = draft.text
    if not _NUMBER_LINE.search(text, 0, 3 * _LONGEST_PAGE):
        return False
    pairs = [(a, b) for a, b in pairwise(_NUMBER_LINE.finditer(text)) if int(b[1]) == int(a[1]) + 1]
    if len(pairs) < 2 or median(b.start() - a.start() for a, b in pairs) > _LONGEST_PAGE:
        return False
    if 2 * len({number[1] for number, _ in pairs}) <= len(pairs):  # Footnote numbers start again and again.
        return False
    stops = sorted({line.end() for pair in pairs for line in pair})
    if 4 * sum(_runs_on(text[stop : stop + 3 * _LONGEST_HEAD]) for stop in stops) < len(stops):
        return False
    draft.text = PAGE_BREAK.join(text[start:stop] for start, stop in pairwise([0, *stops, len(text)]))
    return True


def _runs_on(page: str) -> bool:
    """Whether a page starts inside a sentence, at once or below a running head."""
    head, _, rest = page.strip().partition("\n\n")
    return head[:1].islower() or ("\n" not in head and rest.lstrip()[:1].islower())


def _edges(lines: list[str]) -> set[int]:
    filled = [at for at, line in enumerate(lines) if line.strip()]
    return {*filled[:_EDGE_LINES], *filled[-_EDGE_LINES:]}


def _forms(line: str, page: int) -> list[tuple[str, int]]:
    """What stays the same in a running head: all of it, or all but a number that keeps step with the page."""
    if len(line := " ".join(line.split())) > _LONGEST_HEAD or line[0] in HEADING_MARKS:
        return []
    numbers = list(_DIGITS.finditer(line))
    if (heading := numbering(line)) and heading.label == CHAPTER:  # Its chapters may be a page long.
        numbers = [number for number in numbers if int(number[0]) != heading.number]
    return [(line, 0), *((f"{line[: n.start()]}\0{line[n.end() :]}", int(n[0]) - page) for n in numbers)]


def _runs(numbers: list[int], pages: int) -> bool:
    """A head is on every page, or every other, for a stretch; a line of dialogue recurs now and then."""
    close = sum(after - before <= 2 for before, after in pairwise(numbers))
    return close >= (1 if pages <= 4 else 2) and 2 * close >= len(numbers)


def _joint(page: str, after: str) -> str:
    """A paragraph break if the page's last line ends one, and otherwise just a new line."""
    lines = page.split("\n")
    short = len(lines[-1]) < 0.8 * max(map(len, lines))
    ended = lines[-1].rstrip().endswith(_SENTENCE_ENDS) and (short or len(lines[-1]) > _LONGEST_HEAD)
    beside = (lines[-1], after.partition("\n")[0])
    heading = any(
        len(line) <= _LONGEST_HEAD and line.lstrip()[:1].isupper() and numbering(line) for line in beside
    )
    return (
        "\n\n"
        if ended or (heading and not after.lstrip()[:1].islower()) or after.startswith(tuple(HEADING_MARKS))
        else "\n"
    )
