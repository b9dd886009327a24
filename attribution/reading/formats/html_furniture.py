"""What stands around an article on a saved web page."""

import re
from collections import Counter

from attribution.reading.drafts import COMMENTS, NAVIGATION
from attribution.reading.formats.markup import Element
from attribution.reading.formats.roles import Role

# What sites call the parts around an article: a class or id that starts or ends with one of these words.
_AROUND = {
    COMMENTS: "comments?|commentlist|disqus|respond|replies|feedback|kommentare?|commentaires?|comentarios",
    NAVIGATION: "sidebar|widgets?|menu|nav|navbar|breadcrumbs?|pagination|pager|share|sharing|sharedaddy"
    "|social|related|relatedposts|recommended|newsletter|subscribe|signup|cookies?|consent|ads?|advert"
    "|advertisement|promo|popup|modal|masthead|footer|complementary|dialog|skip-link|tags|meta|author-bio"
    "|author-box|editsection",
}
_FURNITURE = {
    kind: re.compile(
        rf"(?i)(?!(?:has|with|no|category|tag|is)[-_])(?:(?:{words})(?:[-_].*)?|.*[-_](?:{words}))"
    )
    for kind, words in _AROUND.items()
}
_ARTICLE = re.compile(
    r"(?i)(?<!\S)(?:(?:entry|post|article|story)[-_]*(?:content|body|text)|userstuff)(?!\S)"
)
_MARKED_AS_ARTICLE = 1_000_000  # Counts as this many characters of prose.


def furniture_of(root: Element) -> dict[Element, Role]:
    """Comments, sidebars and the like, by their names. What holds the article is none, whatever its name."""
    kinds = {}
    for element in root.iterdescendants(
        "div", "section", "ul", "ol", "li", "aside", "article", "form", "p", "span", "a"
    ):
        names = " ".join(element.get(name, "") for name in ("class", "role")).split()
        # A section's id is often made from its heading's words.
        if (
            (own := element.get("id", ""))
            and own.count("-") < 3
            and (element.tag != "section" or "-" not in own)
        ):
            names.append(own)
        kind = next((kind for kind, marks in _FURNITURE.items() if any(map(marks.fullmatch, names))), None)
        if kind or element.tag == "form" or _is_menu(element):
            kinds[element] = kind or NAVIGATION
    if not kinds:
        return {}
    # The article is what is marked as one or, failing that, holds most of the prose outside the comments.
    prose: Counter[Element] = Counter()
    for element in root.iter("p", "div", "td", "article"):
        marked = _ARTICLE.search(f"{element.get('class', '')} {element.get('itemprop', '')}")
        if not any(kinds.get(above) == COMMENTS for above in (element, *element.iterancestors())):
            own_text = [element.text, *(child.tail for child in element)]
            holder = element.getparent() if element.tag == "p" else element
            prose[holder] += sum(len((text or "").strip()) for text in own_text)
            prose[element] += _MARKED_AS_ARTICLE * bool(marked)
    least = min(max(prose.values(), default=0), _MARKED_AS_ARTICLE)
    spared = {
        above for held, size in prose.items() if size >= least for above in (held, *held.iterancestors())
    }
    return {
        e: Role(block=e.tag not in ("span", "a"), drop=kind) for e, kind in kinds.items() if e not in spared
    }


def _is_menu(element: Element) -> bool:
    """Whether it is a list of links and little else."""
    links = element.findall("li/a[@href]") if element.tag in ("ul", "ol") else []
    linked = sum(len(text.strip()) for link in links for text in link.itertext())
    return len(links) > 1 and linked > 0.9 * sum(len(text.strip()) for text in element.itertext())
