"""How each text is shown: its label, and the group that gives it a colour."""

import re
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from attribution.methods.style_map.layout import StyleMap
from attribution.methods.style_map.together import ROLE
from attribution.reading import Document

AUTHOR = "Author"
Pairs = tuple[tuple[str, str], ...]

_MOST_GROUPS = 12
_MOST_NUMBERS = 8  # More different numbers than this, such as years, are grouped into quarters.
_SAMPLE = re.compile(r" #\d+$")
_ENDING = re.compile(r"\.[A-Za-z]\w{1,4}(?=( #\d+)?$)")


def groupings(result: StyleMap) -> pd.DataFrame:
    """Texts × the ways to group them: by author, and by each column of metadata that makes a few groups."""
    facts = pd.DataFrame([dict(text.metadata) for text in result.documents], dtype="str")
    columns = {AUTHOR: result.table["author"]}
    for name, values in facts.items():
        groups = _in_groups(values)
        if name not in (ROLE, AUTHOR) and 1 < groups.nunique() <= min(_MOST_GROUPS, groups.count() - 1):
            columns[name] = groups
    return pd.DataFrame(columns)


def marks(result: StyleMap, by: str = AUTHOR, renamed: Pairs = (), verdicts: Pairs = ()) -> pd.DataFrame:
    """A row a text, indexed by file: its `label`, `group` and `role`, and whether the group is `inferred`.

    Args:
        by: One of the `groupings`.
        renamed: (file, label) for the labels that the user typed.
        verdicts: ("role: file", author) for unsigned texts whose author has been worked out.
    """
    texts, typed, named = result.documents, dict(renamed), dict(verdicts if by == AUTHOR else ())
    roles = [dict(text.metadata).get(ROLE, "") for text in texts]
    files = (_SAMPLE.sub("", text.name) if result.features.sample else text.name for text in texts)
    found = [
        named.get(f"{role}: {file.removeprefix(f'{role}: ')}")
        for role, file in zip(roles, files, strict=True)
    ]
    given = groupings(result)[by]
    groups = given.fillna(pd.Series(found, dtype="str"))
    shown = [typed.get(text.name) or label for text, label in zip(texts, labels(texts), strict=True)]
    table = {"label": shown, "group": groups, "role": roles, "inferred": given.isna() & groups.notna()}
    return pd.DataFrame(table).set_axis(pd.Index([text.name for text in texts], name="file"))


def labels(texts: Iterable[Document]) -> list[str]:
    """Each text's author and title; or its whole name, if another text would have the same label.

    >>> labels([Document("Austen/Austen_Mansfield_Park.txt", "", "Austen"), Document("q/no.49.pdf", "")])
    ['Austen: Mansfield Park', 'no.49']
    """
    short = {text.name: ": ".join(filter(None, (text.author, _title(text)))) for text in texts}
    uses = Counter(short.values())
    return [label if uses[label] == 1 and label else name for name, label in short.items()]


def _title(text: Document) -> str:
    title = _ENDING.sub("", text.name.rpartition("/")[2]).replace("_", " ")
    title = re.sub(r"^row \d+ (?!#)", "", title)
    return re.sub(rf"(?i)^{re.escape(text.author)}\b[-, ]*", "", title) if text.author else title


def _in_groups(values: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(values, errors="coerce")
    if numbers.count() < values.count() or numbers.nunique() <= _MOST_NUMBERS:
        return values
    quarters = numbers.groupby(pd.qcut(numbers.rank(method="min"), 4, labels=False, duplicates="drop"))
    low, high = (quarters.transform(end).map("{:.10g}".format, na_action="ignore") for end in ("min", "max"))
    return low.where(low == high, low + "–" + high).astype("str")
