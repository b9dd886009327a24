"""Numbers and lists in plain words."""

from collections.abc import Sequence

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(probability: float) -> str:
    """A probability, never as a certainty.

    >>> percent(0.874), percent(0.996), percent(0.001)
    ('87%', 'over 99%', 'under 1%')
    """
    return "over 99%" if probability > 0.99 else "under 1%" if probability < 0.01 else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    """A number of things.

    >>> counted(1, "text"), counted(2500, "text")
    ('1 text', '2,500 texts')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(parts: Sequence[str], most: int = 5) -> str:
    """A list in a sentence.

    >>> listed("ab"), listed("abcdefg", most=3)
    ('a and b', 'a, b, c and 4 more')
    """
    shown = [*parts[:most], f"{len(parts) - most:,} more"] if len(parts) > most + 1 else list(parts)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def roughly(number: float) -> str:
    """A number to two significant figures.

    >>> roughly(2468), roughly(3.14)
    ('2,500', '3.1')
    """
    return f"{float(f'{number:.2g}'):,.10g}"


def p_value(value: float) -> str:
    """A p-value as it would stand in a paper.

    >>> p_value(0.04321), p_value(6.8e-28), p_value(0.0)
    ('p = 0.043', 'p = 6.8 × 10⁻²⁸', 'p < 10⁻³⁰⁰')
    """
    if value <= 1e-300:
        return "p < 10⁻³⁰⁰"
    digits, _, power = f"{value:.2g}".partition("e")
    return f"p = {digits} × 10{str(int(power)).translate(_RAISED)}" if power else f"p = {digits}"


def one_in(chance: float) -> str:
    """A chance as odds.

    >>> one_in(0.043), one_in(6e-8), one_in(0.8)
    ('1 time in 23', 'less than once in a million times', 'more often than not')
    """
    if chance < 1e-6:
        return "less than once in a million times"
    return "more often than not" if chance > 0.5 else f"1 time in {roughly(round(1 / chance))}"
