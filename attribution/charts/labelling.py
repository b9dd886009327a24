"""Room for the labels of a scatter plot, whose size only the browser knows."""

import numpy as np
import pandas as pd

LETTER = 6
"""The pixels that a letter of a label takes."""

_LINE, _GAP, _OVERHANG = 14, 7, 30  # Pixels.
_CANVASES = np.array([[230, 190], [500, 280]])  # What the points span on a phone, and in print.
# No corners: a label there seems to belong to a neighbour.
_SIDES = {"middle right": (1, 0), "middle left": (-1, 0), "top center": (0, 1), "bottom center": (0, -1)}


def place_labels(points: pd.DataFrame, letters: pd.Series) -> pd.DataFrame:
    """The labels that cover no point and no other label: each one's `side`, and whether it fits `on_phone`.

    Args:
        points: Two columns of coordinates.
        letters: The length of each label to try, most wanted first, indexed as `points` is.

    >>> points = pd.DataFrame({"x": [0, 1], "y": [0, 1]})
    >>> place_labels(points, pd.Series([50, 3])).to_dict("list")
    {'side': ['middle right', 'middle right'], 'on_phone': [False, True]}
    """
    shares = ((points - points.min()) / (points.max() - points.min()).clip(lower=1e-9)).to_numpy()
    places = shares[:, None] * _CANVASES  # Points × canvases × 2, as are the boxes' centres and half sizes.
    centres, halves, found = places, np.full(places.shape, 4.0), {}
    for name, length in letters.items():
        half = np.array([LETTER * length, _LINE]) / 2
        tried = places[points.index.get_loc(name)] + (half + _GAP) * np.array([*_SIDES.values()])[:, None]
        covers = (abs(tried[:, None] - centres) < halves + half).all(axis=-1).any(axis=1)
        inside = abs(tried[..., 0] - _CANVASES[:, 0] / 2) + half[0] <= _CANVASES[:, 0] / 2 + _OVERHANG
        fits = inside & ~covers  # Sides × canvases.
        fits[:, 0] &= fits[:, 1]
        if fits.any():
            side = fits.sum(axis=1).argmax()
            found[name] = [*_SIDES][side], fits[side, 0]
            # Where the label is not shown, it takes no room.
            centres = np.vstack([centres, [np.where(fits[side, :, None], tried[side], np.inf)]])
            halves = np.vstack([halves, [[half, half]]])
    return pd.DataFrame.from_dict(found, "index", columns=["side", "on_phone"]).astype({"on_phone": bool})
