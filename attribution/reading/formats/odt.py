"""OpenDocument text, as it reads with every tracked change accepted."""

from functools import partial

from attribution.errors import InputError
from attribution.reading.archives import Archive
from attribution.reading.damage import DAMAGED
from attribution.reading.drafts import CODE, DELETED, FIGURES, MARGINS, NAVIGATION, NOTES, Draft
from attribution.reading.formats.markup import Element, attribute, parse_xml, tag_of, whole_number
from attribution.reading.formats.roles import BLOCK, INLINE, LINE_BREAK, NOTHING, Role, text_of
from attribution.reading.limits import Budget

_TAGS = {
    "tab": Role(text="\t"),
    "line-break": LINE_BREAK,
    "tracked-changes": Role(drop=DELETED),
    **dict.fromkeys(["frame", "custom-shape"], Role(drop=FIGURES)),
    **dict.fromkeys(["note", "annotation"], Role(drop=NOTES)),
    **dict.fromkeys(["table-of-content", "alphabetical-index", "illustration-index"], Role(drop=NAVIGATION)),
    **dict.fromkeys(["ruby-text", "number", "binary-data", "forms"], NOTHING),
}
_CODE_STYLE = "Preformatted_20_Text"
_MOST_SPACES = 8
_MANIFEST = "META-INF/manifest.xml"


def read(data: bytes, budget: Budget) -> list[Draft]:
    archive, draft = Archive(data, budget), Draft()
    root = content(archive)
    if "styles.xml" in archive.parts:
        for page in parse_xml(archive.part("styles.xml"), budget).iter("{*}master-page"):
            draft.discard(MARGINS, " ".join(page.itertext()))
    derived = (
        style for style in root.iter("{*}style") if attribute(style, "parent-style-name") == _CODE_STYLE
    )
    code = {_CODE_STYLE, *(attribute(style, "name") for style in derived)}
    if (body := root.find("{*}body")) is None:
        raise InputError(DAMAGED)
    # A plain text file that was opened and saved has that style all through.
    if all(attribute(p, "style-name") in code for p in body.iter("{*}p")):
        code = set()
    draft.text = text_of(body, partial(role_of, code=code), draft)
    return [draft]


def content(archive: Archive) -> Element:
    """The main part of an OpenDocument file."""
    if _MANIFEST in archive.parts and b"encryption-data" in archive.part(_MANIFEST):
        raise InputError("Locked with a password. Open it, and save a copy with no password.")
    return parse_xml(archive.part("content.xml"), archive.budget)


def role_of(element: Element, code: set[str] | None = None) -> Role:
    tag = tag_of(element)
    if tag == "p":
        return Role(block=True, drop=CODE) if code and attribute(element, "style-name") in code else BLOCK
    if tag == "h":
        return Role(block=True, level=whole_number(element, "outline-level"))
    if tag == "s":
        return Role(text=" " * min(whole_number(element, "c"), _MOST_SPACES))
    return _TAGS.get(tag, INLINE)
