"""One walk from an XML or HTML tree to paragraphs. A format says only what role each element has."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html.entities import html5

from lxml import etree

from attribution.reading.drafts import UNTITLED_MARK, Draft, heading_mark, joined
from attribution.reading.formats.markup import Element, tag_of

_SOURCE_SPACE = re.compile(r"[ \t\r\n]+")
_AROUND_BREAK = re.compile(r" ?\n ?")
_UNKNOWN_ENTITY = "Some characters in {} are defined in another file, and are missing from its words."
JOIN = "\ufde0"
"""Stands where the source's own white space must not divide a word."""


@dataclass(frozen=True)
class Role:
    """What an element means for the body text.

    Attributes:
        block: It is a paragraph, or holds some.
        level: It is a heading of this level.
        text: It stands for this text, whatever it holds.
        drop: It is not body text, but a thing of this kind.
        opens: It is body text that opens a chapter with no heading.
        before: This text stands before its own.
        exact: Its white space is as the author typed it.
    """

    block: bool = False
    level: int = 0
    text: str | None = None
    drop: str | None = None
    opens: bool = False
    before: str = ""
    exact: bool = False


INLINE, BLOCK, NOTHING, LINE_BREAK = Role(), Role(block=True), Role(text=""), Role(text="\n")


def text_of(root: Element, role_of: Callable[[Element], Role], draft: Draft) -> str:
    """The body text below an element, with a blank line between paragraphs. The draft records the rest."""
    paragraphs: list[str] = []
    pieces: list[str] = []
    roles: list[tuple[Role, bool, int]] = [(INLINE, False, 0)]

    def add(text: str | None) -> None:
        if text and roles[-1][1]:
            pieces.append(text)
        elif text:
            follows_space = not pieces or pieces[-1].endswith((" ", "\n"))
            if text := _SOURCE_SPACE.sub(" ", text).lstrip(" " if follows_space else ""):
                pieces.append(text)

    def end_paragraph() -> None:
        if text := re.sub(f" ?{JOIN} ?", "", _AROUND_BREAK.sub("\n", "".join(pieces))).strip():
            level = roles[-1][2]
            text = UNTITLED_MARK * roles[-1][0].opens + text
            paragraphs.append(heading_mark(level) + " ".join(text.split()) if level else text)
        pieces.clear()

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            if roles[-1][0].block:
                if tag_of(element) == "p" and not any(map(str.strip, pieces)):
                    paragraphs.append("")
                end_paragraph()
            roles.pop()
            add(element.tail if element is not root else None)
            continue
        role = _entity(element, draft) if element.tag is etree.Entity else role_of(element)
        if role.block:
            end_paragraph()
        roles.append((role, role.exact or roles[-1][1], role.level or roles[-1][2]))
        if role.drop is None and role.text is None:
            if role.before and not (pieces and pieces[-1].rstrip(" ").endswith(role.before)):
                pieces.append(role.before)
            add(element.text)
            continue
        walk.skip_subtree()
        if role.drop:
            draft.discard(role.drop, " ".join(element.itertext()))
        elif role.text:
            pieces.append(role.text)
    end_paragraph()
    return joined(paragraphs)


def _entity(reference: Element, draft: Draft) -> Role:
    """What the file itself says that an entity stands for, or else HTML's character of that name."""
    text = etree.tostring(reference, method="text", encoding="unicode", with_tail=False)
    if not (text := text or html5.get(f"{reference.name};", "")):
        draft.remark = _UNKNOWN_ENTITY
    return Role(text=_SOURCE_SPACE.sub(" ", text))
