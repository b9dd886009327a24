"""LaTeX sources. pylatexenc reads them; the tables here say what is not body text."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from attribution.errors import InputError
from attribution.reading.damage import parsing
from attribution.reading.decoding import decode
from attribution.reading.drafts import CODE, FIGURES, FRONT, NAVIGATION, NOTES, Draft, heading_mark
from attribution.reading.limits import TOO_BIG, Budget

_SECTIONS = ["part", "chapter", "section", "subsection", "subsubsection", "paragraph"]
_CITATIONS = "cite citep citet citealt citeauthor citeyear autocite parencite textcite footcite nocite"
# Each macro's arguments, as pylatexenc spells them, and the kind of thing that it is.
_MACROS = {
    **dict.fromkeys(_CITATIONS.split(), ("*[[{", NOTES)),
    **dict.fromkeys(["footnote", "footnotetext", "endnote", "marginpar", "todo", "thanks"], ("[{", NOTES)),
    **dict.fromkeys(["title", "author", "date", "address", "affiliation", "email"], ("[{", FRONT)),
    **dict.fromkeys(["caption", "includegraphics"], ("*[{", FIGURES)),
    **dict.fromkeys(
        ["ref", "eqref", "pageref", "autoref", "cref", "Cref", "label", "index", "url"], ("*{", "")
    ),
    **dict.fromkeys(["input", "include", "bibliography", "bibliographystyle", "pagestyle"], ("{", "")),
    **dict.fromkeys(["thispagestyle", "pagenumbering", "vspace", "hspace"], ("*{", "")),
    **dict.fromkeys(["setlength", "setcounter", "markboth"], ("{{", "")),
    **dict.fromkeys(["maketitle", "today"], ("", "")),
    "addcontentsline": ("{{{", ""),
}
_FORMULAS = "equation align gather multline eqnarray displaymath alignat flalign algorithm"
_ENVIRONMENTS = {
    **dict.fromkeys(_FORMULAS.split(), CODE),
    **dict.fromkeys(["figure", "table", "tabular", "longtable", "tikzpicture", "wrapfigure"], FIGURES),
    "titlepage": FRONT,
    "thebibliography": NAVIGATION,
}
_WRAPPERS = {"href": "{{", "textcolor": "[{{", "foreignlanguage": "{{"} | dict.fromkeys(
    ["mbox", "textsf", "texttt", "textup", "uline", "enquote"], "{"
)
# One pass from the left, as TeX reads: a comment may hold \begin{verbatim}, and an address a per cent sign.
_UNPARSED = re.compile(
    r"(?P<code>\\begin\{(?P<name>verbatim|Verbatim|lstlisting|minted|comment)\}.*?(?:\\end\{(?P=name)\}|\Z)"
    r"|\\iffalse\b.*?(?:\\fi\b|\Z)|\\verb(?P<mark>[^\w\s*])[^\n]*?(?P=mark))"
    r"|(?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)"
    r"|(?P<link>\\(?:url|href)\{)[^{}\n]*"
    r"|(?P<escape>\\[\\%])",
    re.DOTALL,
)
_SHORTHAND = re.compile(
    r"\\(?:(?:re)?newcommand\*?|def)\{?(\\[A-Za-z]+)\}?\{((?:[^{}#]|\{[^{}#]*\}){0,100})\}"
)
_GONE = "\ufde1"
# pylatexenc takes 10 µs or more for each character, so runs of plain words pass it as a number.
_PLAIN = re.compile(r"(?<=[^\W\d_]{2} )(?:[^\W_]|[ ,.;:()’]|\n(?=[^\W_])){20,}")
_FOLDED = re.compile("\ufde2(\\d+)\ufde2")


def read(data: bytes, budget: Budget) -> list[Draft]:
    if len(data) > budget.limits.source:
        raise InputError(TOO_BIG)
    draft = Draft()
    preamble, _, body = _parsable(decode(data), draft).rpartition("\\begin{document}")
    draft.discard(FRONT, preamble)
    shorthands = dict(_SHORTHAND.findall(preamble))
    body = re.sub(r"\\[A-Za-z]+", lambda macro: shorthands.get(macro[0], macro[0]), body)
    runs: list[str] = []

    def fold(run: re.Match[str]) -> str:
        runs.append(run[0])
        return f"\ufde2{len(runs) - 1}\ufde2"

    def unfolded(text: str) -> str:
        return _FOLDED.sub(lambda run: runs[int(run[1])], text)

    folded = _PLAIN.sub(fold, body.partition("\\end{document}")[0].replace("\ufde2", ""))
    writer = _writer(lambda kind, source: draft.discard(kind, unfolded(source)))
    with parsing():
        text = writer.latex_to_text(folded, latex_context=_grammar())
    text = unfolded(text)
    # What was taken out leaves no space before a stop, and no brackets with nothing in them.
    text = re.sub(rf"(?<![ \xa0\n])[ \xa0]*+\n?(?:\({_GONE}+\)|{_GONE})", "", text).replace(_GONE, "")
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    draft.text = "\n\n".join(filter(None, paragraphs))
    return [draft]


def _parsable(source: str, draft: Draft) -> str:
    """The source without its verbatim code, comments and links' addresses."""

    def rest(found: re.Match[str]) -> str:
        draft.discard(CODE, found["code"] or "")
        draft.discard(NOTES, found["comment"] or "")
        return found["link"] or found["escape"] or ""

    return _UNPARSED.sub(rest, re.sub(r"\r\n?", "\n", source))


@cache
def _grammar() -> Any:
    arguments = {name: spelt for name, (spelt, _) in _MACROS.items()} | dict.fromkeys(_SECTIONS, "*[{")
    grammar = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, spelt) for name, spelt in (arguments | _WRAPPERS).items()]
    grammar.add_context_category("prose", macros=macros, prepend=True)
    return grammar


def _writer(discard: Callable[[str, str], None]) -> Any:
    def dropped(kind: str) -> Callable[[Any], str]:
        def drop(node: Any) -> str:
            if kind:
                discard(kind, node.latex_verbatim())
            return _GONE

        return drop

    def argument(template: str) -> Callable[[Any, Any], str]:
        def keep(node: Any, l2tobj: Any) -> str:
            return template.format(
                l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:]) if node.nodeargd else ""
            )

        return keep

    class Writer(latex2text.LatexNodes2Text):
        def math_node_to_text(self, node: Any) -> str:
            return dropped(CODE)(node)

    macros = {name: dropped(kind) for name, (_, kind) in _MACROS.items()} | {
        **dict.fromkeys(_WRAPPERS, argument("{}")),
        **{name: argument(f"\n\n{heading_mark(n)}{{}}\n\n") for n, name in enumerate(_SECTIONS, 1)},
        **dict.fromkeys(["item", "par"], "\n\n"),
        "enquote": argument("“{}”"),
    }
    context = latex2text.get_default_latex_context_db()
    context.add_context_category(
        "prose",
        macros=[latex2text.MacroTextSpec(name, text) for name, text in macros.items()],
        environments=[
            latex2text.EnvironmentTextSpec(name + star, dropped(kind))
            for name, kind in _ENVIRONMENTS.items()
            for star in ("", "*")
        ],
        prepend=True,
    )
    return Writer(context)
