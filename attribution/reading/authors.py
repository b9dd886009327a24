"""Who wrote what, from the names of folders, files and senders."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from attribution.reading.files import File, is_zip

_STYLO_NAME = re.compile(r"([^\W\d_][^_]*)_([^_].*?)(?:\.\w+)?")
KINDS_OF_TEXT = (
    "(?:article|assignment|blog|chat|column|doc|document|(?:e-?)?mail|essay|file|letter|memo|message|msg"
    "|note|novel|paper|play|poem|post|report|review|sample|scan|sermon|sms|text|tweet|work)s?"
    "|(?:entr|stor)(?:y|ies)|speech(?:es)?"
)
"""A pattern of the words for a whole text, which name neither a person nor a title."""
# What one person's files and folders are called: those, the parts of a text, and times of year.
_KIND = (
    f"{KINDS_OF_TEXT}|(?:chapter|ch|part|vol|volume|book|draft|week|term)s?"
    "|diar(?:y|ies)|poetry|prose|fiction|correspondence|inbox|sent|final|misc"
    "|january|february|march|april|may|june|july|august|september|october|november|december"
    "|spring|summer|autumn|fall|winter|early|late|old|new|other"
)
# What a folder is called that holds several people's texts.
_CONTAINER = (
    "(?:author|candidate|suspect|writer|reference|set|dataset|collection|export|download|upload|source)s?"
    "|corp(?:us|ora)|k?orpus|(?:un)?known|questioned|data|train(?:ing)?|test|primary|secondary|archive"
    "|folder|untitled|input|all|my|the|of|txt|pdfs?|items"
)
_NO_NAME = re.compile(rf"(?:(?:{_KIND}|{_CONTAINER})(?![^\W\d_])|[\W\d_])*+", re.IGNORECASE)
_SERIAL = re.compile(r"(?!1[4-9]\d\d|20\d\d)\d+|(?i:author|candidate|suspect|writer)[\W_]*\d+")
# Starts of names that show a title with underscores for its spaces, such as The_Warden or Sense_and_…
_TITLE = re.compile(rf"(?i:the|my|on|{_KIND})\d*_|An?_[^_]+_\D|[^_]+_(?:and|of|in|to)_")

FILE_NAMES = "Authors were taken from the file names: {}."
FOLDERS = "Authors were taken from the names of folders: {}."


@dataclass(frozen=True)
class Naming:
    """One way to give each file an author.

    Attributes:
        source: `FILE_NAMES` or `FOLDERS`.
    """

    source: str
    authors: tuple[str | None, ...]


def namings(
    files: Sequence[File], *, tables: Iterable[File] = (), loaded: Collection[str] = (), rooted: bool = False
) -> list[Naming]:
    """The ways in which these files' places may name their authors, the likeliest first.

    Args:
        tables: Files that name their own authors, so that their folder is nobody's.
        loaded: The authors who have texts already.
        rooted: The user named the folder that holds the authors, so only a zip can be a wrapping.
    """
    places = [file.folders for file in files]
    trunk, branches = _trunk(places, rooted)
    levels = [
        Naming(FOLDERS, tuple(_name(p[n]) if p[n:] and p[:n] == trunk[:n] else None for p in places))
        for n in range(len(trunk) + 1 if branches or not trunk else len(trunk))
    ]
    known = set(map(key, loaded))
    shared = {table.folders for table in tables} - set(places)
    depth = _depth(trunk, branches, known, shared) if not rooted or is_zip("".join(trunk[:1])) else 0
    # Nobody means “known” or “texts” for the one author of everything.
    others = (level for n, level in enumerate(levels) if n >= len(trunk) or is_name(_name(trunk[n])))
    found = [levels[depth], *others]
    if named := _from_file_names(files):
        folders = set(filter(None, levels[depth].authors))
        prefixes = [key(author) for author in named if author]
        # A zip, and the folder of its name inside it, are as often called after a whole collection.
        packed = any(is_zip(above) and {_name(above)} == folders for above in trunk)
        weak = not any(map(is_name, folders)) or (packed and len(set(prefixes)) < len(prefixes))
        expected = len(folders) < 2 and known & set(prefixes) and not known & set(map(key, folders))
        found.insert(0 if weak or expected else 1, Naming(FILE_NAMES, named))
    return list(dict.fromkeys(found))


def senders(
    mails: Sequence[tuple[str, str]], folders: Sequence[str | None], settled: Collection[str | None]
) -> list[str]:
    """The author of each mail, which is given as its sender's address and name.

    One address is one person. In a person's folder, that person's mail takes the folder's name, and mail
    that they received keeps its sender's.

    Args:
        settled: The folders that are surely an author's, whose commonest sender is then that author.
    """
    names: defaultdict[str, Counter[str]] = defaultdict(Counter)
    in_folder: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for (address, name), folder in zip(mails, folders, strict=True):
        names[address][name] += 1
        in_folder[folder][address] += 1
    authors = {
        address: min(used, key=lambda name: ("@" in name, -used[name], name))
        for address, used in names.items()
    }
    owners: dict[tuple[str, str], str] = {}
    for folder, sent in in_folder.items():
        if folder and is_name(folder):
            alike = [a for a in sent if _words(folder) <= _words(f"{authors[a]} {a.partition('@')[0]}")]
            most = [a for a in sent if folder in settled and 2 * sent[a] > sent.total()]
            owners |= {(folder, address): folder for address in (alike if len(alike) == 1 else most)}
    return [owners.get((f or "", a), authors[a]) for (a, _), f in zip(mails, folders, strict=True)]


def one_spelling(authors: Sequence[str | None], loaded: Iterable[str] = ()) -> list[str | None]:
    """Give names that differ only in case or spacing their commonest spelling, or the one that is loaded."""
    counts = Counter(author for author in authors if author)
    spelling = {}
    for author in [*sorted(counts, key=lambda author: (-counts[author], author), reverse=True), *loaded]:
        spelling[key(author)] = " ".join(author.split())
    chosen = {author: spelling[key(author)] or None for author in counts}
    return [chosen[author] if author else None for author in authors]


def key(author: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(author.casefold().split())


def is_name(folder: str) -> bool:
    """Whether a folder may be called after a person.

    >>> [is_name(name) for name in ("Jones", "007", "Author 2", "2019", "Letters 1920-25", "Known texts")]
    [True, True, True, False, False, False]
    """
    return bool(_SERIAL.fullmatch(folder)) or not _NO_NAME.fullmatch(folder)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))


def _trunk(places: list[tuple[str, ...]], rooted: bool) -> tuple[tuple[str, ...], Collection[str]]:
    """The folders that lie one inside another before the tree first forks, and those that it forks into."""
    trunk: tuple[str, ...] = ()
    while True:
        depth = len(trunk)
        below = Counter(p[depth] for p in places if len(p) > depth and p[:depth] == trunk)
        if len(below) > 1 and (not trunk or below.total() >= places.count(trunk)):
            return trunk, below
        if len(below) != 1:
            return trunk, ()
        trunk += tuple(below)
        if rooted and not is_zip(trunk[0]):
            return trunk, ()


def _depth(
    trunk: tuple[str, ...], branches: Collection[str], known: set[str], shared: set[tuple[str, ...]]
) -> int:
    """How many folders wrap the authors' own."""
    if any(key(_name(branch)) in known for branch in branches):
        return len(trunk)
    if met := [at for at, folder in enumerate(trunk) if key(_name(folder)) in known]:
        return met[-1]
    # A real folder counts for more than a zip.
    depths = sorted(range(len(trunk)), key=lambda at: (is_zip(trunk[at]), -at if branches else at))
    named = [at for at in depths if is_name(_name(trunk[at])) and trunk[: at + 1] not in shared]
    if branches:
        people = sum(is_name(_name(branch)) for branch in branches)
        return named[0] if named and 2 * people < len(branches) else len(trunk)
    return (named or depths or [0])[0]


def _name(folder: str) -> str:
    return folder[:-4] if is_zip(folder) else folder


def _from_file_names(files: Sequence[File]) -> tuple[str | None, ...]:
    """The authors of stylo's `Author_Title.txt`, if that is plainly how the files are named."""
    names = [file.name.rpartition("/")[2] for file in files]
    matches = [
        _STYLO_NAME.fullmatch(name) if "_" in name and not _TITLE.match(name) else None for name in names
    ]
    found = [match for match in matches if match]
    authors = {match[1] for match in found}
    # Emma_1815.txt and Persuasion_1817.txt are one author's works; A_1, A_2 and B_1 are two authors'.
    # The pieces of Emma_1815 are no more than it is.
    numbers = [re.fullmatch(r"(\d+)(?:[-_ .]\d{1,3})?", match[2]) for match in found]
    works = {(match[1], number and number[1]) for match, number in zip(found, numbers, strict=True)}
    titled = not all(numbers) or len(works) > len(authors)
    if len(authors) > 1 and titled and len(found) >= 2 * (len(files) - len(found)):
        return tuple(match[1] if match else None for match in matches)
    return ()
