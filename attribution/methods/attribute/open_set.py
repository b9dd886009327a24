"""One set of chances for each text: every candidate's, and that of someone else.

A logistic model gives the chance that the scores point to a candidate at all. What is left goes to someone
else, or to a candidate whose known texts are of another kind than the text, and so cannot rule them out.
"""

import numpy as np
from scipy.special import expit, logit

from attribution.arrays import Floats, Places
from attribution.fitted import fitted
from attribution.fitted.background import unfamiliarity
from attribution.fitted.logistic import Terms, log_odds
from attribution.methods.attribute.calibration import HIGHEST, Calibration, centred
from attribution.methods.scorers.base import Scores
from attribution.methods.scorers.kinds import Distances

PRIOR_ODDS = 2
"""That one of the candidates wrote a text, before its style is looked at."""


def chances(calibration: Calibration, scores: Scores, distances: Distances, novelty: Floats | None) -> Floats:
    """Texts × (authors, then someone else). Each row adds up to 1."""
    models = fitted("open_set")
    found, plain = terms(calibration, scores, distances, novelty), models["without background"]
    odds = log_odds(plain, {name: found[name] for name in plain})
    if novelty is not None:
        helped = log_odds(models["with background"], found)
        # A rival of the same kind shows what that kind shares. Without one, only the background can.
        closest = scores.values.argmax(axis=1)
        doubt = unfamiliarity(novelty[closest], _cosines(calibration, scores, "background", closest)[1])
        # But no kind of text is so uniform that someone else's would be at no distance at all.
        doubt *= np.interp(distances.texts[np.arange(len(closest)), closest], [0.015, 0.03], [0, 1])
        odds = helped - doubt * (distances.rival_kinship[closest] < 0.7) * np.maximum(helped - odds, 0)
    in_set = expit(odds).clip(1 - HIGHEST, HIGHEST)
    # From 0 where a text is more likely than not of a candidate's kind, to 1 where it surely is not.
    unlike = np.maximum(1 - 2 * distances.text_kinship, 0)
    pointed = in_set[:, None] * calibration.probabilities(scores.values) * (1 - unlike.min(axis=1))[:, None]
    priors = np.column_stack([PRIOR_ODDS / unlike.shape[1] * unlike, np.ones(len(unlike))])
    rest = (1 - pointed.sum(axis=1)) / priors.sum(axis=1)
    shares: Floats = np.pad(pointed, ((0, 0), (0, 1))) + rest[:, None] * priors
    return shares


def terms(calibration: Calibration, scores: Scores, distances: Distances, novelty: Floats | None) -> Terms:
    """What tells a candidate's text from someone else's, with one value for each text.

    Someone else's best score stands out less than a true author's, and the text is less like the closest
    candidate's works than those are like one another. But standing out means little without a rival of the
    same kind (`rivalled`), and so does falling short if the text is on other matters (not `near`).
    """
    values, held = centred(scores.values), calibration.held
    texts, authors, closest = np.arange(len(values)), values.shape[1], values.argmax(axis=1)
    best, lengths, distance = values[texts, closest], distances.text_lengths, distances.texts[texts, closest]
    rivals = np.arange(authors) != closest[:, None]
    rivalled = np.clip(2.5 * distances.rival_kinship[closest] - 1, 0, 1)
    near, precision = 1 - np.clip(distance / 0.2, 0, 1), np.sqrt(np.minimum(lengths, 1500) / 600)

    # Among few candidates anyone's text is bound to be near one of them, so a lead is worth less.
    usual_lead, leads, _ = _by_author(calibration, calibration.own_scores, pooled=3)
    unit = np.hypot(calibration.spread, 0.1 * usual_lead) / (1 - 1 / authors) ** 1.5
    standing, separation = _compressed(best / unit), _compressed(max(usual_lead, 0) / unit) * rivalled * near
    expected, share = (
        np.maximum(leads[closest], 0) / unit,
        np.clip(best / np.maximum(leads[closest], 0.05), 0, 1.5),
    )
    among_rivals = np.sqrt(
        ((values + best[:, None] / (authors - 1)) ** 2 * rivals).sum(axis=1) / (authors - 1)
    )
    familiarity = _cosines(calibration, scores, "cosine", closest)[2]
    confidence = np.clip(logit(calibration.probabilities(scores.values).max(axis=1)), 0, 5)
    known = np.log(np.clip(distances.author_lengths[closest], 300, 30_000) / 4000)
    rival_distance = np.where(rivals, distances.texts, np.inf).min(axis=1)
    found = {
        "intercept": np.ones(len(texts)),
        "log candidates": np.full(len(texts), np.log(authors)),
        "log works each": np.full(len(texts), np.clip(np.log(calibration.weights.sum() / authors), 0, 3.5)),
        "log known length": known,
        "log length": np.log(np.clip(lengths, 30, 3000) / 600),
        "longer than tested": np.clip(np.log(np.maximum(lengths, 1) / held.length), -0.5, 0.5),
        "rivalled": rivalled,
        "standing": standing,
        "standing × rivalled": standing * rivalled,
        "standing × rivalled × log known length": standing * rivalled * known,
        "confidence": confidence,
        "confidence × rivalled": confidence * rivalled,
        "separation": separation,
        "share of usual lead": share,
        "shortfall × separation": (share - 0.8) * separation,
        "normal log ratio": _compressed(expected * (best / unit - 0.75 * expected)) * rivalled * near,
        "spread among rivals": np.clip(among_rivals / calibration.spread, 0, 3) * (authors > 2),
        "familiarity": familiarity,
        "familiarity × near": familiarity * near,
        "distance": np.clip(distance, -0.05, 0.3) * precision,
        "distance gap": np.clip(rival_distance - distance, -0.05, 0.2),
        "distance ratio × unrivalled": np.clip(distance / np.maximum(rival_distance, 0.05), 0, 1)
        * (1 - rivalled),
    }
    if novelty is None:
        return found

    # The background counts as far as it leaves nothing that the rivals' texts share with the candidate's.
    theirs, others = held.scores.parts["background"], np.arange(authors) != held.labels[:, None]
    shared = (((theirs * others).sum(axis=0) + 2 * theirs[others].mean()) / (others.sum(axis=0) + 2))[closest]
    raw, usual, standard = _cosines(calibration, scores, "background", closest)
    cosine, cover = np.tanh(raw / 0.1), 1 - np.clip(novelty[closest], 0, 0.1) / 0.1
    with_rivals = (scores.parts["background"] * rivals).sum(axis=1) / (authors - 1)
    repeated = ("intercept", "rivalled", "standing", "standing × rivalled", "distance", "longer than tested")
    more = {name: found[name] for name in repeated} | {
        "cover": cover,
        "precision": precision,
        "cosine": cosine,
        "cosine × cover": cosine * cover,
        "cosine × precision": cosine * precision,
        "cosine × usual": np.maximum(cosine, 0) * np.clip(usual, 0, 0.3),
        "lead over rivals' texts": np.tanh((raw - shared) / 0.1) * rivalled,
        "lead over rivals": np.tanh((raw - with_rivals) / 0.1) * rivalled,
        "familiarity × near": standard * near,
    }
    return found | {
        f"background: {name}": term * (1 - np.clip(shared / 0.15, 0, 1)) for name, term in more.items()
    }


def _compressed(values: Floats | float) -> Floats:
    compressed: Floats = 3 * np.arcsinh(np.divide(values, 3))
    return compressed


def _cosines(
    calibration: Calibration, scores: Scores, part: str, closest: Places
) -> tuple[Floats, Floats, Floats]:
    """Each text's cosine with its closest candidate, the mean for their own excerpts, and the z-score."""
    held = calibration.held
    own = held.scores.parts[part][np.arange(len(held.labels)), held.labels]
    mean, means, deviation = _by_author(calibration, own, pooled=1)
    cosines, usual = scores.parts[part][np.arange(len(closest)), closest], means[closest]
    return cosines, usual, np.clip((cosines - usual) / np.hypot(deviation, max(0.02 * mean, 0.01)), -8, 2)


def _by_author(calibration: Calibration, values: Floats, pooled: int) -> tuple[float, Floats, float]:
    """Of a value for each excerpt: the mean; each author's, shrunk to it by `pooled` excerpts; and the sd."""
    labels, weights = calibration.held.labels, calibration.weights
    authors, mean = calibration.held.scores.values.shape[1], float(np.average(values, weights=weights))
    sums, counts = np.bincount(labels, weights * values, authors), np.bincount(labels, weights, authors)
    deviation = float(np.sqrt(np.average((values - mean) ** 2, weights=weights)))
    return mean, (sums + pooled * mean) / (counts + pooled), deviation
