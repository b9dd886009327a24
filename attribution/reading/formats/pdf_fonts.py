"""Fonts that do not say which letters they show, told by the nonsense that comes of them."""

import re
import unicodedata

_FIGURE = re.compile(r"(?<!\S)[-+±(\[$€£¥]*\d[\d.,:/–-]*[%)\]*]*[.,;]?(?!\S)|([._·*=-])(?: ?\1){2,}")
_ODD = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd#$%&*+<=>@\[\\\]^_`{|}~]")
_LATIN_WORD = re.compile("[a-zæøßðþłđıœə]+")
_VOWEL = re.compile("[aeiouyæøıœə]")
_ENOUGH, _SAMPLE = 120, 20_000  # Characters.


def is_garbled(text: str) -> bool:
    """Whether the text of one font is signs, or Latin letters that no language would put together.

    Languages in Latin letters have 35% to 55% vowels; English with its codes shifted has 10% to 30%.

    >>> plain = "the ferry left the harbour in the rain and nobody on the quay waved to it " * 3
    >>> is_garbled(plain), is_garbled("".join(chr(ord(sign) - 29) for sign in plain))
    (False, True)
    """
    prose = _FIGURE.sub("", text[:_SAMPLE])
    signs = "".join(prose.split())
    if len(signs) < _ENOUGH:
        return False
    letters = sum(unicodedata.category(sign)[0] in "LM" for sign in signs)
    # Cyrillic or Greek that is taken for Western letters is all accents.
    if len(_ODD.findall(signs)) > 0.2 * len(signs) or len(re.findall("[À-ÿ]", signs)) > 0.6 * len(signs):
        return True
    if 5 * letters < 2 * len(signs):
        return True
    words = _LATIN_WORD.findall(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", prose.lower())))
    latin = sum(map(len, words))
    long = [word for word in words if len(word) > 2]
    mute = sum(not _VOWEL.search(word) for word in long)
    vowels = len(_VOWEL.findall("".join(words)))
    return 2 * latin > len(signs) and (vowels < 0.26 * latin or mute > max(0.15 * len(long), 3))
