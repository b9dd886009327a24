"""Texts as arrays of characters and hashed tokens, which every view starts from."""

from collections.abc import Sequence

import numpy as np

from attribution.features.characters import LETTER, SPACE, characters, lower
from attribution.features.style.ngrams import scramble
from attribution.features.tokens import batches, offsets, token_starts

END = "\ufffc"
"""Closes each text, so that no token reaches into the next."""
_BATCH = 200_000  # Characters scanned at a time.


class Scan:
    """The characters and tokens of some texts, end to end, with hashes for each token.

    Attributes:
        codes, kinds, capitals: For each character, its code point, its kind, and whether it is a capital.
        tokens, inner: For each character, its token, and whether it comes after that token's first.
        starts, places: For each token, its first character here, and in its own text.
        words, short_stems, long_stems: For each token, a hash of all its letters, of four and of seven.
        capitalised, nameable: For each token, whether it starts with a capital, and could be a name.
        bounds, character_bounds: Text `i` holds those from `[i]` to `[i + 1]`.
    """

    def __init__(self, texts: Sequence[str], as_typed: bool) -> None:
        text = characters(END.join([*texts, ""]), as_typed=as_typed)
        starts = token_starts(text)
        lowered = lower(text.codes)
        origins = offsets([len(one) + 1 for one in texts])
        self.codes, self.kinds = text.codes, text.kinds
        self.character_bounds = np.searchsorted(text.places, origins)
        self.bounds = np.searchsorted(starts, self.character_bounds)
        self.places = text.places.take(starts) - np.repeat(origins[:-1], np.diff(self.bounds))
        self.starts = starts
        spans = np.diff(starts, append=len(lowered))
        self.tokens = np.repeat(np.arange(len(starts), dtype=np.int32), spans)
        self.capitals = (lowered != text.codes) & (text.kinds == LETTER)
        # A token's hash is the sum over its letters, so that of its first few comes from the same sums.
        within = (np.arange(len(lowered)) - np.repeat(starts, spans)).astype(np.uint32)
        letters = scramble(lowered + (within << np.uint32(21))) * (text.kinds != SPACE)
        sums = np.zeros(len(letters) + 1, np.uint32)
        np.cumsum(letters, out=sums[1:])
        self.words, self.short_stems, self.long_stems = (
            sums.take(starts + length) - sums.take(starts)
            for length in (spans, np.minimum(spans, 4), np.minimum(spans, 7))
        )
        self.inner = within > 0
        self.capitalised = self.capitals.take(starts)
        # One capital letter alone, such as "I", is no name.
        self.nameable = self.capitalised & (np.append(text.kinds, SPACE).take(starts + 1) == LETTER)


def batched(pieces: Sequence[str]) -> list[Sequence[str]]:
    """Runs of pieces that are small enough to scan at once."""
    # A piece takes a row of results however short it is, so it counts for more than its characters.
    return [pieces[group] for group in batches([len(piece) + 1500 for piece in pieces], _BATCH)]
