"""Markdown, by way of the page that it stands for."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from attribution.errors import InputError
from attribution.reading.decoding import decode
from attribution.reading.drafts import FRONT, Draft
from attribution.reading.formats.html import page_text
from attribution.reading.limits import TOO_BIG, Budget

_ATTRIBUTES = re.compile(r"(?:\[\])?\{[#.-][^{}\n]{0,200}\}")  # Pandoc's, as in “# Title {#first}”.


def read(data: bytes, budget: Budget) -> list[Draft]:
    if len(data) > budget.limits.source:
        raise InputError(TOO_BIG)
    parser = MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin).use(front_matter_plugin)
    parser.disable("code")  # People indent paragraphs; code has fences.
    parser.options["breaks"] = True  # Line ends stay, so that words broken at them can be rejoined.
    draft = Draft()
    context: dict[str, object] = {}
    tokens = parser.parse(_ATTRIBUTES.sub("", decode(data)), context)
    if tokens and tokens[0].type == "front_matter":
        draft.discard(FRONT, tokens[0].content)
    draft.text = page_text(parser.renderer.render(tokens, parser.options, context), draft, budget)
    return [draft]
