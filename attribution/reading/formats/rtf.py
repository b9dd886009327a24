"""Rich Text Format. striprtf reads the text; what it would wrongly keep is cut out first."""

import re

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from attribution.errors import InputError
from attribution.reading.damage import DAMAGED, parsing
from attribution.reading.drafts import DELETED, HEADING_MARKS, MARGINS, NOTES, Draft, heading_mark, joined
from attribution.reading.limits import Budget

_CUT = {"deleted": DELETED, "v": DELETED, "footnote": NOTES, "annotation": NOTES}
_CUT |= {edge + side: MARGINS for edge in ("header", "footer") for side in ("", "l", "r", "f")}
# Field instructions, for which striprtf would print a link's address; list bullets; pictures; styles.
_CUT |= dict.fromkeys(["fldinst", "listtext", "pict", "stylesheet", "fonttbl"], "")
_TOKEN = re.compile(r"\\(?:([a-z]+)(-?\d*) ?|.)|[{}]", re.DOTALL)
_HEADING_STYLE = re.compile(r"\{\\s(\d+)[^{};]{0,999}? [Hh]eading (\d);")
_FONT = re.compile(r"\\f(\d+)[^;]{0,200}?\\fcharset(\d+)")
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
_SLOW = re.compile(r"\\(?:fonttbl|field)\b")
_PARAGRAPH_ENDS = {"par", "cell", "nestcell", "row", "page", "sect"}


def read(data: bytes, budget: Budget) -> list[Draft]:
    # RTF is ASCII, and names the code page in which any other byte is to be read.
    source = re.sub(
        r"[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", remove_pict_groups(data.decode("latin-1"))
    )
    if not source.lstrip().startswith("{\\rtf"):
        raise InputError(DAMAGED)
    draft = Draft()
    text = _plain(_prepared(source, draft))
    draft.text = joined([_paragraph(paragraph) for paragraph in text.split("\u2029")])
    return [draft]


def _paragraph(text: str) -> str:
    """A heading is known only at its end, so its mark moves from there to its start."""
    words = text.rstrip(HEADING_MARKS)
    return words.strip() and text[len(words) :] + words.strip()


def _plain(source: str) -> str:
    """RTF writes a character beyond U+FFFF as two halves."""
    with parsing():
        text: str = rtf_to_text(source, errors="replace")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _prepared(source: str, draft: Draft) -> str:
    """The source without what is not body text, and with paragraphs and headings marked."""
    kept: list[str] = []
    styles = {style[1]: int(style[2]) for style in _HEADING_STYLE.finditer(source)}
    code_page = "".join(f"{word} " for word in _CODE_PAGE.findall(source, 0, 200))
    at = depth = level = 0
    cutting: tuple[str, int] | None = None  # The control word that began the cut, and its depth.
    for token in _TOKEN.finditer(source):
        word, value = token.groups()
        depth += (token[0] == "{") - (token[0] == "}")
        if cutting:
            switched_off = (word, value) == (cutting[0], "0") or (
                word == "plain" and _CUT[cutting[0]] == DELETED
            )
            if depth < cutting[1] or (switched_off and depth == cutting[1]):
                cut = source[at : token.start()]
                if cutting[0] == "fonttbl":  # Written again plainly, since an untidy one stalls striprtf.
                    kept += ["\\fonttbl", *(f"\\f{f}\\fcharset{code} x;" for f, code in _FONT.findall(cut))]
                elif kind := _CUT[cutting[0]]:
                    draft.discard(kind, _plain(f"{{{code_page}{_SLOW.sub('', cut)}}}"))
                at, cutting = token.start(), None
        elif word in _CUT and (value != "0" if _CUT[word] == DELETED else not value):
            kept.append(source[at : token.start()])
            at, cutting = token.end(), (word, depth)
        elif word == "s":
            level = styles.get(value, 0)
        elif word in ("outlinelevel", "pard"):
            level = int(value) + 1 if value and int(value) < 9 else 0
        elif word in _PARAGRAPH_ENDS or token[0] in ("\\\n", "\\\r"):
            kept.append(source[at : token.start()] + (heading_mark(level) if level else "") + "\u2029")
            at = token.end()
    return "".join([*kept, "" if cutting else source[at:]])
