"""Who wrote what, from the names of folders and files."""

import re
from collections import Counter
from collections.abc import Sequence

from attribution.reading.files import File, is_zip
from attribution.reading.notes import note

_STYLO_NAME = re.compile(r"([^\W\d_][^_]*)_([^_].*?)(?:\.\w+)?")
# Starts of names that show a title with underscores for its spaces, such as The_Warden or Sense_and_…
_TITLE = re.compile(
    r"(?i:the|my|on|chapter|ch|part|text|doc|document|file|letter|essay|draft|scan)\d*_"
    r"|An?_[^_]+_\D|[^_]+_(?:and|of|in|to)_"
)


def authors_of(files: Sequence[File], *, rooted: bool) -> tuple[list[str | None], tuple[str, ...]]:
    """Each file's author, if its place or its name gives one, and notes on any guess.

    Args:
        rooted: The user named the folder that holds the authors, so only a zip can be a wrapping.
    """
    depth, wrapping = _level([file.folders for file in files], rooted)
    inside = [file.folders[depth:] if file.folders[:depth] == wrapping else () for file in files]
    authors = [_name(folders[0]) if folders else None for folders in inside]
    if len(set(authors) - {None}) < 2 and (named := _from_file_names(files)):
        return named, note("Authors were taken from the file names: {}.", {a for a in named if a})
    if wrapping and not is_zip(wrapping[-1]) and len(set(authors) - {None}) > 1:
        guess = "The folders inside {} were taken as the authors."
        return authors, note(guess, wrapping[-1:])
    return authors, ()


def one_spelling(authors: Sequence[str | None]) -> list[str | None]:
    """Give names that differ only in case or spacing their commonest spelling."""
    counts = Counter(author for author in authors if author)
    spelling = {}
    for author in sorted(counts, key=lambda author: (-counts[author], author), reverse=True):
        spelling[_key(author)] = " ".join(author.split())
    chosen = {author: spelling[_key(author)] or None for author in counts}
    return [chosen[author] if author else None for author in authors]


def _key(author: str) -> str:
    return " ".join(author.casefold().split())


def _level(places: list[tuple[str, ...]], rooted: bool) -> tuple[int, tuple[str, ...]]:
    """How many folders wrap the authors' folders, and which. Authors stand where the tree first forks."""
    chain: tuple[str, ...] = ()
    while True:
        depth = len(chain)
        below = Counter(p[depth] for p in places if len(p) > depth and p[:depth] == chain)
        loose = places.count(chain)
        if len(below) > 1 and (not chain or below.total() >= loose):
            return depth, chain
        if len(below) != 1:
            break
        chain += tuple(below)
        if rooted and not is_zip(chain[0]):
            break
    # No fork, so one author: the outermost real folder, or else the zip itself.
    depth = next((at for at, folder in enumerate(chain) if not is_zip(folder)), max(len(chain) - 1, 0))
    return depth, chain[:depth]


def _name(folder: str) -> str:
    return folder[:-4] if is_zip(folder) else folder


def _from_file_names(files: Sequence[File]) -> list[str | None]:
    """The authors of stylo's `Author_Title.txt`, if that is plainly how the files are named."""
    names = [file.name.rpartition("/")[2] for file in files]
    matches = [None if _TITLE.match(name) else _STYLO_NAME.fullmatch(name) for name in names]
    found = [match for match in matches if match]
    authors = {match[1] for match in found}
    # Emma_1815.txt and Persuasion_1817.txt are one author's works; A_1, A_2 and B_1 are two authors'.
    titled = len(authors) < len(found) or not all(match[2].isdigit() for match in found)
    if len(authors) > 1 and titled and len(found) >= 2 * (len(files) - len(found)):
        return [match[1] if match else None for match in matches]
    return []
