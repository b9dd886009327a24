"""What a line says if it is read as a heading, in many languages."""

import re
import unicodedata
from dataclasses import dataclass

CHAPTER, PART = "chapter", "part"

_CHAPTER_WORDS = (
    "chapter|chap|chapitre|cap[ií]tulo|capitolo|cap[ií]tol|capitolul|caput|cap|kapitel|capitel|kapittel"
    "|hoofdstuk|rozdział|kapitola|poglavlje|poglavje|fejezet|luku|peatükk|nodaļa|skyrius|kafli|bölüm|bab"
    "|chương|pennod|глава|розділ|раздзел|поглавље|κεφ[άα]λαιον?|פרק|الفصل|فصل|अध्याय"
)
_PART_WORDS = (
    "part|book|volume|vol|partie|livre|tome|parte|libro|livro|tomo|teil|theil|buch|band|deel|boek|del|bok"
    "|część|księga|tom|část|díl|rész|osa|часть|книга|том|частина|μέρος"
)
_BACK_OR_FRONT = re.compile(
    r"(?:(?:table of )?contents|(?:list of )?illustrations|preface|foreword|dedication|acknowledge?ments?"
    r"|afterword|appendi(?:x|ces)(?: \w{1,4})?|(?:foot|end)?notes|index|glossary|bibliography|references"
    r"|about the authors?|colophon|copyright|title page|transcriber['’]s notes?|the end|finis|fin|ende"
    r"|table des matières|sommaire|préface|avant-propos|appendice|annexe|inhalt(?:sverzeichnis)?|vorwort"
    r"|vorrede|nachwort|anhang|anmerkungen|impressum|[ií]ndice|prefacio|prefácio|prefazione|ap[éê]ndice|notas"
    r"|inhoud|voorwoord|innehåll|förord|spis treści|przedmowa|przypisy|obsah|tartalom|содержание|оглавление"
    r"|предисловие|послесловие|примечания|приложение|конец|目录|目錄|目次|前言|后记|後記|附录|附錄|あとがき)"
    r"\s*(?:[.:]?|[.:] .{1,60})",
    re.IGNORECASE,
)
_PRELIMINARY = re.compile(
    r"\b(?:pr[eé]fa[ctz]|introdu|foreword|einleitung|vor(?:wort|rede)|dedicat|advertisement|notes?\b|memoir"
    r"|biograph|life of|translator|editor|to the reader|au lecteur|al lector|acknowledg|предислов|введение)",
    re.IGNORECASE,
)
_UNNUMBERED_CHAPTER = re.compile(
    r"(?:the )?(?:(?:pr[oó]|ep[ií]|épi)log(?:ue|o)?|conclusion|пролог|эпилог"
    r"|楔子|序章|終章|尾声)"
    r"(?:\s*[.:—–-].{0,60})?",
    re.IGNORECASE,
)
_BYLINE = re.compile(
    r"(?:(?P<field>author|autor|auteur|autore|автор|作者|著者) ?: ?"
    r"|(?:written )?(?:by|von|par|por|door|av):? )"
    r"(?P<name>[\w.'’-]{1,25}(?:,? [\w.'’&-]{1,25}){0,7})",
    re.IGNORECASE,
)
_NAME_PARTICLES = {"and", "&", "und", "et", "y", "de", "del", "da", "di", "du", "la", "van", "von", "der"}

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SPELT = dict(zip(f"{_UNITS} seventeen eighteen nineteen".split(), range(1, 20), strict=True))
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELT |= dict(zip(_TENS, range(20, 100, 10), strict=True))
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_HAN = "〇零一二三四五六七八九十百千"

_ROMAN_NUMERAL = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_SPELT_NUMERAL = rf"(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_UNITS.split()[:9])})|{'|'.join(_SPELT)}"
_NUMERAL = rf"(?P<number>\d{{1,4}}|{_ROMAN_NUMERAL}|{_SPELT_NUMERAL}|[{_HAN}]{{1,6}})(?![\w'’]|[.,:]\d|-\w)"
_KEYWORD = rf"(?P<label>{_CHAPTER_WORDS}|{_PART_WORDS})"
_TITLE = r"(?P<title>.*)"
_SET_OFF_TITLE = r"(?P<title>(?:\s*[.:—–].*)?)"
# Compiled on first use, since only books and paged texts need them.
_FORMS = (
    rf"(?:第|제) ?(?P<number>\d{{1,4}}|[{_HAN}]{{1,6}}) ?(?P<label>[章回話话节節장卷巻部篇編부]){_TITLE}",
    rf"(?P<label>บทที่) ?{_NUMERAL}{_TITLE}",
    rf"{_KEYWORD} (?P<volume>(?:\d{{1,2}}|[ivx]{{1,4}})[.:-]){_NUMERAL}{_TITLE}",  # Chapter 1.IV
    rf"{_KEYWORD}(?:\.? ?(?=\d)|\.? ){_NUMERAL}{_TITLE}",
    rf"{_NUMERAL}\.? {_KEYWORD}{_SET_OFF_TITLE}",
    rf"{_KEYWORD} (?P<number>(?:the )?[^\s.:]+(?: [^\s.:]+)??){_SET_OFF_TITLE}",  # Chapitre premier
    rf"(?P<number>[\w-]+) {_KEYWORD}{_SET_OFF_TITLE}",  # Erstes Kapitel
    rf"(?P<label>){_NUMERAL}{_TITLE}",
    rf"(?P<label>[^\W\d]+\.?(?: [^\W\d]+\.?){{0,2}}?) (?:#|№ ?)?{_NUMERAL}{_TITLE}",  # Letter No. 4
)
_LABELS = {
    CHAPTER: re.compile(f"{_CHAPTER_WORDS}|[章回話话장]|บทที่", re.IGNORECASE),
    PART: re.compile(f"{_PART_WORDS}|[卷巻部篇編부]", re.IGNORECASE),
}
_ORNAMENTS = " \t\u3000-–—_*#=~·•§[]()【】"


@dataclass(frozen=True)
class Numbering:
    """A numbered heading.

    Attributes:
        label: `CHAPTER`, `PART`, any other words before the number in lower case, or nothing.
        number: Missing if it is spelt out in a way that is not known here.
        key: What an entry in the contents list has in common with its heading.
        style: How the number is written, since “IV” and “4” count different things in one book.
    """

    label: str
    number: int | None
    key: str
    title: str
    style: str


def numbering(line: str) -> Numbering | None:
    """Read a line as a numbered heading.

    >>> [numbering(line).number for line in ("CHAPTER XIV.", "第二十一回 贤袭人", "- 7 -", "Letter No. 4")]
    [14, 21, 7, 4]
    >>> numbering("Chapter 3 shows why this is so.") is None
    True
    """
    line = _bare(line)
    if line[:1].islower() and " " in line and not _LABELS[CHAPTER].match(line):  # “three. For a while”
        return None
    for form in _FORMS:
        if found := re.fullmatch(form, line, re.IGNORECASE):
            label = next((kind for kind, words in _LABELS.items() if words.fullmatch(found["label"])), None)
            rest = found["title"].strip()
            if rest[:1].islower() or rest.startswith((",", ";", "，")) or rest.endswith((",", ";", "。")):
                return None
            number = numeral_value(found["number"])
            key = found["number"].casefold() if number is None else str(number)
            key = found.groupdict().get("volume", "") + key
            style = (
                "year" if (number or 0) > 1000 else "figures" if found["number"].isdecimal() else "letters"
            )
            title = rest.strip(".:" + _ORNAMENTS)
            return Numbering(label or found["label"].casefold(), number, key, title, style)
    return None


def numeral_value(word: str) -> int | None:
    """The value of a numeral in figures, in Roman or Chinese numerals, or in English words."""
    numeral = word.lower()
    if numeral.isdecimal():
        return int(numeral)
    if re.fullmatch(_ROMAN_NUMERAL, numeral, re.ASCII):
        values = [_ROMAN[letter] for letter in numeral]
        return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
    if not numeral.strip(_HAN):
        total = digits = 0
        for value in (int(unicodedata.numeric(sign)) for sign in numeral):
            total, digits = (
                (total + (digits or 1) * value, 0) if value >= 10 else (total, 10 * digits + value)
            )
        return total + digits
    words = re.split("[- ]", numeral)
    return sum(_SPELT[word] for word in words) if all(word in _SPELT for word in words) else None


def is_matter(line: str) -> bool:
    """Whether a heading opens front or back matter."""
    return not line.lstrip()[:1].islower() and bool(_BACK_OR_FRONT.fullmatch(_bare(line)))


def is_preliminary(line: str) -> bool:
    """Whether a heading before the first chapter opens a preface or the like, perhaps by another hand."""
    return bool(_PRELIMINARY.search(line))


def is_unnumbered_chapter(line: str) -> bool:
    """Whether a heading opens a prologue, an epilogue or the like."""
    return bool(_UNNUMBERED_CHAPTER.fullmatch(_bare(line)))


def is_byline(line: str) -> bool:
    """Whether a line only says who wrote the text.

    >>> [is_byline(line) for line in ("By A. N. Author", "作者：某人", "By Monday", "By then it was late.")]
    [True, True, False, False]
    """
    found = _BYLINE.fullmatch(_bare(line))
    if not found:
        return False
    names = [word for word in found["name"].split() if word not in _NAME_PARTICLES]
    return (bool(found["field"]) or len(names) > 1) and all(
        n[0].isalpha() and not n[0].islower() for n in names
    )


def _bare(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).split()).strip(_ORNAMENTS)
