"""From a draft to body text, by the same steps whatever the format."""

import re
import unicodedata

from attribution.reading.cleaning.drama import keep_speech
from attribution.reading.cleaning.hyphens import rejoin
from attribution.reading.cleaning.pages import remove_margins
from attribution.reading.documents import Document, Heading
from attribution.reading.drafts import FIGURES, GUTENBERG, HEADING_MARKS, MARGINS, NOTES, TITLE_MARK, Draft

_LINE_ENDS = {"\r\r\n": "\n", "\r\n": "\n", "\r": "\n", "\v": "\n", "\x85": "\n", "\u2028": "\n"}
_RESPELT = _LINE_ENDS | {"\u2029": "\n\n", "\ufeff": ""}
_RESPELT |= {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
# Normalising takes the square of a run of accents, so it goes a stretch at a time, ending after any accents.
_STRETCH = re.compile(r".{1,500}(?:[^\w\s]|[\u1160-\u11ff]){0,30}", re.DOTALL)
_MARK = re.compile(f"([{HEADING_MARKS}])(?:{TITLE_MARK}([^{TITLE_MARK}]*){TITLE_MARK}\\s*)?")

_REST_OF_PARAGRAPH = r".*(?:\n[^\S\n]*+\S.*+){0,5}"
_GUTENBERG_START = re.compile(
    r"(?im)^[^\w\n]{0,9}(?:\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT\sGUTENBERG[^*]{0,400}\*+"
    r"|\*END\*? ?THE SMALL PRINT.*)"
    r"(?:\s*(?:(?:This )?e-?(?:text|book) (?:was )?)?"
    rf"(?:Produced|Prepared|Transcribed) by{_REST_OF_PARAGRAPH})?"
)
_GUTENBERG_END = re.compile(r"(?im)^[^\w\n]{0,9}\* ?END OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT\sGUTENBERG")
_GUTENBERG_LAST_LINE = re.compile(
    r"(?im)^[^\w\n]{0,9}End of (?:the |this )?Project Gutenberg(?:['’]s| E-?[bt])"
)
_LONGEST_HEADER, _LONGEST_LICENCE = 20_000, 30_000

# E-texts put what is not running text in square brackets, which may hold one more pair.
_BRACKETED = r"\[(?:%s)(?:[^\[\]]|\[[^\[\]]*+\]){0,5000}+\]"
_ASIDES = {
    NOTES: re.compile(_BRACKETED % r"Footnote\b|Sidenote:|Transcriber['’]s [Nn]ote"),
    FIGURES: re.compile(_BRACKETED % r"Illustration\b"),
    MARGINS: re.compile(r"\[(?:Pg|Page) ?[\divxlc]{1,6}\]"),
}
# A call follows a word or a stop. “4(3)”, “4a(3)”, “IV(3)” and “4(a)(iii)(3)” are citations.
_CALL = re.compile(
    r"[\[(](?<=[^\s\d].)(?<![A-Z]\()(?<!\d\w.)(?<!\(\w\).)(?<!\(\w\w\).)(?<!\(\w{3}\).)(\d{1,3})[\])](?!\()"
)
_NOTE = re.compile(
    r"\n[ \t]*\n[ \t]*(?:\[(\d{1,3})\]|\[Footnote (\d{1,3})|(\d{1,3})\. ).*(?:\n[^\S\n]*+\S.*+)*"
)


def to_document(draft: Draft, name: str, sha256: str) -> Document:
    """Keep the body text. Its quotes, dashes and spacing stay as they were typed."""
    for form, plain in _RESPELT.items():
        if form[0] in draft.text:
            draft.text = draft.text.replace(form, plain)
    if not unicodedata.is_normalized("NFC", draft.text):
        draft.text = _STRETCH.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), draft.text)
    remove_margins(draft)
    _remove_gutenberg(draft)
    _remove_numbered_notes(draft)
    if "[" in draft.text:
        for kind, pattern in _ASIDES.items():
            draft.remove(kind, pattern)
    if not draft.mail:
        keep_speech(draft)
    text, headings = _lift_headings(rejoin(draft.text).strip())
    removed = tuple(draft.removed.values())
    return Document(name, text, draft.author, sha256, removed, headings, draft.work, draft.metadata)


def _remove_gutenberg(draft: Draft) -> None:
    """Go by the marker lines, so that a text that only mentions Project Gutenberg loses nothing."""
    text = draft.text
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return
    starts = list(_GUTENBERG_START.finditer(text))
    spans = [(0, starts[0].end())] if starts and starts[0].start() < _LONGEST_HEADER else []
    ends = list(_GUTENBERG_END.finditer(text))
    if starts or ends:
        ends += _GUTENBERG_LAST_LINE.finditer(text, spans[0][1] if spans else 0)
    for end in ends:
        # Several e-books may have been joined, each with its own header and licence.
        stop = next((start.end() for start in starts if start.start() > end.start()), len(text))
        if stop - end.start() < _LONGEST_HEADER + _LONGEST_LICENCE:
            spans.append((end.start(), stop))
    draft.cut(GUTENBERG, spans)


def _remove_numbered_notes(draft: Draft) -> None:
    """Remove a call such as `word[1]` or `word.(1)` with the later paragraph that has its number."""
    text = draft.text
    if not (("[" in text and "[1]" in text) or ("(" in text and "(1)" in text)):
        return
    waiting: dict[str, tuple[int, int]] = {}
    spans = []
    counted = int(text.lstrip().startswith("1. "))  # The author's own last numbered paragraph.
    for found in sorted([*_CALL.finditer(text), *_NOTE.finditer(text)], key=re.Match.start):
        number = found[found.lastindex or 0]
        if found.re is _CALL:
            waiting[number] = found.span()
        elif number in waiting and not (found[3] and int(number) == counted + 1 > 1):
            spans.append(waiting.pop(number))
            counted = 0 if found[3] else counted
            if "[Footnote" not in found[0]:  # That kind ends at its bracket, and goes with the asides.
                spans.append(found.span())
        elif found[3]:
            counted = int(number)
    draft.cut(NOTES, spans)


def _lift_headings(text: str) -> tuple[str, tuple[Heading, ...]]:
    if not any(mark in text for mark in HEADING_MARKS):
        return text, ()
    headings, lifted = [], 0
    for mark in _MARK.finditer(text):
        headings.append(Heading(mark.start() - lifted, HEADING_MARKS.index(mark[1]) + 1, mark[2] or ""))
        lifted += len(mark[0])
    text = _MARK.sub("", text).rstrip()
    return text, tuple(heading for heading in headings if heading.start < len(text))
