"""Web pages, and the pages of e-books."""

import re

from lxml import etree

from attribution.errors import InputError
from attribution.reading.damage import parsing
from attribution.reading.decoding import decode
from attribution.reading.drafts import (
    BYLINES,
    CODE,
    DELETED,
    FIGURES,
    FRONT,
    GUTENBERG,
    MARGINS,
    NAVIGATION,
    NOTES,
    QUOTED,
    Draft,
)
from attribution.reading.formats.html_furniture import furniture_of
from attribution.reading.formats.markup import Element, check_tags
from attribution.reading.formats.roles import BLOCK, INLINE, LINE_BREAK, NOTHING, Role, text_of
from attribution.reading.limits import Budget

_BLOCKS = (
    "address article blockquote body center dd details div dl dt figure footer header hgroup hr li main ol p "
    "section summary table td th tr ul"
)
_UNSEEN = (
    "head title script style template noscript svg iframe object audio video select textarea button rt rp"
)
_TAGS = {
    **dict.fromkeys(_BLOCKS.split(), BLOCK),
    **dict.fromkeys(_UNSEEN.split(), NOTHING),
    **{f"h{level}": Role(block=True, level=level) for level in range(1, 7)},
    "br": LINE_BREAK,
    "pre": Role(block=True, exact=True),
    "del": Role(drop=DELETED),
    "math": Role(drop=CODE),
    "nav": Role(block=True, drop=NAVIGATION),
    "aside": Role(drop=NOTES),
    "caption": Role(block=True, drop=FIGURES),
    "figcaption": Role(block=True, drop=FIGURES),
}
# What classes, ids, roles and EPUB types call the parts that are not body text.
_MARKED = {
    NOTES: r"(?:sd|mso)?(?:foot|end|rear|side)note(?:s|anc|text|reference|-ref|-back)?\d*|noteref|fnanchor"
    r"|ftn\d+|edn\d+|msocomtxt|msocommentreference",
    MARGINS: "pagenum|pageno|pagebreak|page-number",
    NAVIGATION: "toc|navigation|landmarks",
    FRONT: "titlepage|halftitlepage|copyright-page|colophon|imprint|contentinfo|banner",
    GUTENBERG: "pg-boilerplate|pg-header|pg-footer",
    FIGURES: "caption|wp-caption-text",
    QUOTED: "gmail_quote|yahoo_quoted|moz-cite-prefix|protonmail_quote",
    BYLINES: "gmail_signature|moz-signature|byline",
}
_MARKS = {kind: re.compile(rf"(?i)(?<!\S)(?:doc-)?(?:{names})(?!\S)") for kind, names in _MARKED.items()}
_PAGE_END = re.compile(r"(?i)</(?:body|html)\s*>")
_HIDDEN = re.compile(r"display:\s*none")
_NOTE_LINK = re.compile(r"#_?(?:ftn|edn|fn|footnote|note)[-_:]?\d", re.IGNORECASE)
_CODE_SIGNS = re.compile(r"[{}=<>]|\w\(")


def read(data: bytes, budget: Budget) -> list[Draft]:
    draft = Draft()
    draft.text = page_text(decode(data), draft, budget, on_site=True)
    return [draft]


def page_text(markup: str, draft: Draft, budget: Budget, *, on_site: bool = False) -> str:
    """The body text of one page, which may be `on_site` among other things. The draft records those."""
    # A browser shows what follows these tags, and the parser would not.
    data = _PAGE_END.sub("", markup).encode(errors="replace")
    check_tags(data, budget)
    # huge_tree: old pages leave hundreds of tags open, and the parser would stop at the 256th.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    with parsing():
        root = etree.fromstring(data or b" ", parser)
    if parser.error_log.filter_from_fatals():
        raise InputError("Its markup is too tangled to read. Copy the text into a plain text file.")
    if root is None:
        return ""
    if len(main := root.findall(".//main")) == 1:
        main[0].tail = None
        main[0].getparent().remove(main[0])
        draft.discard(NAVIGATION, text_of(root, _role, Draft()))
        root = main[0]
    furniture = furniture_of(root) if on_site else {}
    return text_of(root, lambda element: furniture.get(element) or _role(element), draft)


def _role(element: Element) -> Role:
    tag = element.tag
    role = _TAGS.get(tag, INLINE)
    if element.attrib and role is not NOTHING and tag not in ("html", "body"):
        if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
            return Role(drop=DELETED)
        if tag == "blockquote" and element.get("type") == "cite":
            return Role(block=True, drop=QUOTED)
        if tag == "a" and _NOTE_LINK.match(element.get("href", "")):
            return Role(drop=NOTES)
        # An id is often made from a heading's words, so it counts only when numbered, as in “ftn1”.
        names = [element.get(name, "") for name in ("class", "role", "epub:type")]
        if element.get("id", "")[-1:].isdigit() and tag != "a":
            names.append(element.get("id"))
        for kind, marks in _MARKS.items():
            if marks.search(" ".join(names)):
                return Role(block=role.block, drop=kind)
        if element.get("title") in ("header", "footer"):  # As LibreOffice saves them.
            return Role(block=role.block, drop=MARGINS)
    if tag == "sup" and any("#" in link.get("href", "") for link in element.iter("a")):
        return Role(drop=NOTES)
    if tag == "pre" and _is_code(element):
        return Role(block=True, drop=CODE)
    in_article = (
        tag == "header" and next(element.iterancestors("article", "section", "main"), None) is not None
    )
    if tag in ("header", "footer") and not in_article and element.getparent().tag != "blockquote":
        return Role(block=True, drop=MARGINS)
    return role


def _is_code(block: Element) -> bool:
    """E-texts set verse and letters in `pre` too."""
    text = "".join(block.itertext()).strip()
    return block.find(".//code") is not None or 2 * len(_CODE_SIGNS.findall(text)) > text.count("\n")
