"""The order of a corpus's documents."""

from natsort import natsort_keygen

_natural = natsort_keygen()


def natural_order(name: str) -> tuple[object, str]:
    """A key by which to sort names.

    >>> sorted(["Part 10.txt", "part 2.txt", "Part.txt"], key=natural_order)
    ['Part.txt', 'part 2.txt', 'Part 10.txt']
    """
    # Control characters sort first, so a folder's or a stem's end comes before any longer name.
    return _natural(name.casefold().replace("/", "\1").replace(".", "\2")), name
