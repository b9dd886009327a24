"""Plays: only the speeches count, and the acts and scenes become headings that stand outside the text."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from attribution.reading.books.headings import numeral_value
from attribution.reading.documents import ACT, SCENE
from attribution.reading.drafts import DIRECTIONS, FRONT, HEADING_MARKS, SPEAKERS, Draft, division_mark

_ACT = "acte?|actus|acto|atto|ato|akt|aufzug|jornada|bedrijf|действие"
_SCENE = "sc[eè]ne|sc[oa]?ena|escena|cena|szene|auftritt|toneel|явление|сцена"
_DIVISION = re.compile(
    rf"(?:the )?(?:(?P<before>\w+)\.? )??(?:(?P<act>{_ACT})|{_SCENE})\b(?(before)|\.? (?P<after>\w+))"
    r"(?: ?[.:,—–-]+ ?|$| (?=sc))",
    re.IGNORECASE,
)
_FRAME = re.compile(r"(?:the )?((?:pr[oó]|ep[ií]|épi)log(?:ue|o)?|induction)\.?", re.IGNORECASE)
_CAST = re.compile(
    r"(?:dramatis person(?:ae|æ)|(?:the )?(?:characters|persons)(?: (?:of|in) the play| represented)?"
    r"|personnages|acteurs|personen|personajes|personas|personaggi|действующие лица)[.:]?",
    re.IGNORECASE,
)
_WORD = r"[^\W\d_][^\W_]*+(?:['’-][^\W_]++)*+"
_LABEL = re.compile(
    rf"[ \t_*]*+(?P<name>(?:\d\w{{0,2}}\.? |(?i:mrs?|ms|dr|st|mme|mlle|\w)\. )?{_WORD}(?: {_WORD}){{0,11}}+)"
    r"[_*]*+(?P<how>,? ?[(\[][^()\[\]\n]{1,200}+[)\]]|, [^\n.:]{1,60}+(?=[.:]|$))?"
    r"(?P<end>[.:](?:--|—|[_*]*+(?:[ \t]++|$))|\t|  +|$)"
)
_LINE_START = rf"\n[ \t_*#={HEADING_MARKS}]*+"
_MAY_BE_CAPITALS = re.compile(rf"{_LINE_START}([^\Wa-z][ .'’-]{{0,2}}+[^\Wa-z](?![a-z]).*)")
_MAY_DIVIDE = re.compile(rf"{_LINE_START}(?=[^\Wa-z])((?i:(?:the )?(?:\w++\.? )?(?:{_ACT}|{_SCENE})\b).*)")
_BRACKETED = re.compile(r"\[[^\[\]]{0,2000}+\]|\[[^\[\]\n]*+$|\(_[^()]{1,500}+\)|_\([^()]{1,500}\)_", re.M)
_PARENTHESIS = re.compile(r"\([^()]{1,1000}+\)")
_MOVE = re.compile(r"(?:Enter|Re-enter|Exit|Exeunt|Flourish|Alarums?|Sennet|Curtain|CURTAIN|THE END)\b")
_EXIT = re.compile(r"(?:^|(?<=[.!?]) {2,})[ \t]*+(?:Exit|Exeunt)\b.{0,60}$", re.MULTILINE)
_MAIL_FIELDS = {"from", "to", "cc", "sent", "date", "subject"}
_FEWEST_SPEECHES = 12
_LONGEST_SETTING = 200  # Characters.
_LONGEST_SPEECH = 4_000  # Characters. A text that is mostly in longer stretches only quotes a dialogue.


class Divisions:
    """Names a play's divisions in the order that they come, whatever its language.

    >>> named = Divisions().named
    >>> [named(line) for line in ("ACTE II", "SCÈNE PREMIÈRE. Le Roi.", "Act III, Scene 2", "Act now.")]
    [[(1, 'Act 2')], [(2, 'Scene 1')], [(1, 'Act 3'), (2, 'Scene 2')], []]
    """

    def __init__(self) -> None:
        self.numbers = {ACT: 0, SCENE: 0}

    def named(self, line: str) -> list[tuple[int, str]]:
        """The level and title of each division that a line opens."""
        line, opened = line.strip(" \t_*#=" + HEADING_MARKS), []
        while line[:1].isupper() or line[:1].isdigit():
            if not (found := _DIVISION.match(line)):
                break
            word = found["before"] or found["after"]
            number = numeral_value(word)
            # An ordinal in words, as in “Erster Aufzug”, is told from a sentence by its capitals.
            if number is None and (word.islower() or found[0].split()[1].islower() or word.lower() == "the"):
                break
            level = ACT if found["act"] else SCENE
            if level == SCENE or number != self.numbers[ACT]:  # Some editions repeat the act at each scene.
                opened.append(self.next(level, number))
            line = line[found.end() :]
        return opened

    def next(self, level: int, number: int | None = None) -> tuple[int, str]:
        """The next act or scene."""
        self.numbers[level] = self.numbers[level] + 1 if number is None else number
        if level == ACT:
            self.numbers[SCENE] = 0
        return level, f"{'Act' if level == ACT else 'Scene'} {self.numbers[level]}"


@dataclass(frozen=True)
class _Label:
    """What may be a speaker's name at the start of a line. A play sets all of them in one `style`."""

    name: str
    style: tuple[bool, bool]
    opens_paragraph: bool
    directed: bool
    stop: int


def keep_speech(draft: Draft) -> None:
    """If the text is a play, leave a paragraph for each speech and nothing else."""
    text = f"\n{draft.text}"
    if (breaks := text.count("\n")) <= _FEWEST_SPEECHES:
        return
    # “Mr. Jones” and “Yes.” start lines of prose too, so such names count only in a text with acts or scenes.
    any_case = any(Divisions().named(line) for line in _MAY_DIVIDE.findall(text))
    names = Counter(found["name"] for found in map(_LABEL.match, _MAY_BE_CAPITALS.findall(text)) if found)
    fewest = max(_FEWEST_SPEECHES, (len(text) - breaks) / (2 * _LONGEST_SPEECH))
    if not any_case and sum(uses for uses in names.values() if uses > 2) < fewest:
        return
    lines = re.sub(f"[{HEADING_MARKS}]", "", draft.text).split("\n")
    if not (labels := _speakers(lines, any_case)):
        return
    names = Counter(label.name for label in labels.values())
    cast = {word for name in names if name.isupper() for word in name.split() if len(word) > 2}
    # Where a name is often followed by a direction in parentheses, all parentheses hold directions.
    parentheses = 20 * sum(label.directed for label in labels.values()) > len(labels)
    kept: list[str] = []
    waiting: dict[int, str] = {}
    sections = _sections(lines)
    divided = any(opened for _, opened in sections)
    for (start, opened), (stop, _) in pairwise([*sections, (len(lines), [])]):
        framing = bool(opened and _FRAME.fullmatch(opened[0][1]))
        starts = [at for at in range(start + (bool(opened) and not framing), stop) if at in labels]
        for at, after in pairwise([*starts, stop]):
            # A scene's setting may start like a speech: “Night. A bell rings.”
            rare = names[labels[at].name] < 2 and not labels[at].style[0]
            if not rare or framing or sum(map(len, lines[at:after])) > _LONGEST_SETTING:
                break
            starts.remove(at)
        # A prologue or a soliloquy may have no speaker's name above it.
        unnamed = framing or (
            bool(kept and opened) and sum(map(len, lines[start:stop])) > 5 * _LONGEST_SETTING
        )
        for level, title in opened:
            waiting = {above: mark for above, mark in waiting.items() if above < level}
            waiting[level] = division_mark(level, title)
        if not unnamed and (not starts or (divided and not opened)):
            draft.discard(DIRECTIONS if opened else FRONT, " ".join(lines[start:stop]))
            continue
        first = starts[0] if starts else start + 1
        draft.discard(DIRECTIONS, " ".join(lines[start:first]))
        for begin, end in pairwise([*(starts or [first]), stop]):
            speech = "\n".join(lines[begin:end])
            if begin in labels:
                draft.discard(SPEAKERS, speech[: labels[begin].stop])
                speech = speech[labels[begin].stop :]
            if spoken := _spoken(speech, cast, parentheses, draft):
                kept.append("".join(waiting.values()) + spoken)
                waiting = {}
    draft.text = "\n\n".join(kept)
    draft.remark = draft.remark or "Read as a play or a dialogue, of which only the speeches count: {}."


def _speakers(lines: list[str], any_case: bool) -> dict[int, _Label]:
    """The speakers' names by line, or none unless a few recurring names take turns through the text."""
    labels = {}
    for at, line in enumerate(lines):
        found = _LABEL.match(line)
        if found and not found["name"][0].islower() and not Divisions().named(line):
            name, opens = found["name"], not at or not lines[at - 1].strip()
            style = name.isupper() and len(name) > 1, found["end"].startswith((".", ":"))
            # In small letters, a long name or one with a comma after it is the start of a sentence.
            plain = style[0] or (name.count(" ") < 5 and not (found["how"] or "").startswith(", "))
            if plain and any(style) and name.lower() not in _MAIL_FIELDS and not _MOVE.match(name):
                labels[at] = _Label(name, style, opens, "(" in (found["how"] or ""), found.end())
    uses = Counter(label.name for label in labels.values())
    styles = Counter(label.style for label in labels.values() if uses[label.name] > 2)
    if not styles:
        return {}
    style = max(styles, key=lambda style: (styles[style] * (1 + 2 * style[0]), style))
    if not (style[0] or any_case):
        return {}
    labels = {
        at: label
        for at, label in labels.items()
        if label.style == style or (label.style[0] and style[0] and uses[label.name] > 2)
    }
    if 4 * sum(label.opens_paragraph for label in labels.values() if uses[label.name] > 2) > 2 * len(labels):
        labels = {
            at: label
            for at, label in labels.items()
            if label.opens_paragraph or (style[0] and uses[label.name] > 2)
        }
    elif not style[0]:
        labels = {at: label for at, label in labels.items() if uses[label.name] > 2}
    regular = [at for at, label in labels.items() if uses[label.name] > 2]
    turns = [(a, b) for a, b in pairwise(regular) if labels[a].name != labels[b].name]
    sizes = [sum(map(len, lines[a:b])) for a, b in turns]
    in_turns = sum(size for size in sizes if size < _LONGEST_SPEECH)
    return labels if len(turns) >= _FEWEST_SPEECHES - 1 and 2 * in_turns > sum(map(len, lines)) else {}


def _sections(lines: list[str]) -> list[tuple[int, list[tuple[int, str]]]]:
    """The line at which each section starts, and the divisions that it opens. A cast list opens none."""
    sections: list[tuple[int, list[tuple[int, str]]]] = [(0, [])]
    divisions = Divisions()
    for at, line in enumerate(lines):
        bare = line.strip(" \t_*#=")
        frame = _FRAME.fullmatch(re.split("[.:]", bare)[0])
        if _CAST.fullmatch(bare):
            divisions = Divisions()
            sections.append((at, []))
        elif frame and [title for _, title in sections[-1][1]] != [frame[1].capitalize()]:
            sections.append((at, [(ACT, frame[1].capitalize())]))
        elif opened := divisions.named(line):
            sections.append((at, opened))
    return sections


def _spoken(speech: str, cast: set[str], parentheses: bool, draft: Draft) -> str:
    """A speech as one paragraph, without the directions in it and below it."""
    part = Draft(speech, removed=draft.removed)
    for pattern in (_BRACKETED, _EXIT, *[_PARENTHESIS] * parentheses):
        part.remove(DIRECTIONS, pattern)
    kept: list[str] = []
    for paragraph in filter(None, map(str.strip, re.split(r"\n[ \t]*\n", part.text))):
        set_off = paragraph[0] + paragraph[-1] in ("__", "()")
        if kept and (set_off or _MOVE.match(paragraph) or cast.intersection(re.findall(r"\w+", paragraph))):
            draft.discard(DIRECTIONS, paragraph)
        elif any(map(str.isalpha, paragraph)):
            kept.append(paragraph.lstrip(".:"))
    return "\n".join(filter(None, (" ".join(line.split()) for line in "\n".join(kept).split("\n"))))
