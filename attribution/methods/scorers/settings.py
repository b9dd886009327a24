"""Which of the workbench's settings a method takes, and the texts as it is then to read them."""

from dataclasses import replace

from attribution.checks import Checked, check, clean
from attribution.checks.titles import titles
from attribution.errors import InputError
from attribution.features.frequent.recasting import in_samples, unpunctuated
from attribution.features.frequent.settings import USUAL, Features, Settings
from attribution.methods.scorers.delta import CosineDelta
from attribution.methods.scorers.registry import method_named
from attribution.reading import Corpus
from attribution.wording import listed

_BARE = Features(punctuation=False)


def is_delta(method: str) -> bool:
    return issubclass(method_named(method), CosineDelta)


def taken_by(method: str, features: Features) -> Features:
    """The settings that change what a method does. All but the Deltas can only leave out punctuation."""
    if is_delta(method):
        return replace(features, punctuation=features.punctuation or None)
    return _BARE if features.punctuation is False else USUAL


def features_for(method: str, settings: Settings) -> Features:
    """A user's settings, checked. One that the method would ignore is refused."""
    features = Features.of(**settings)
    taken = taken_by(method, features)
    if ignored := sorted(features.changed.keys() - taken.changed.keys() - {"punctuation"}):
        raise InputError(f"Only the Deltas take {listed(ignored)}. Choose the method delta or burrows.")
    return taken


def prepared_known(known: Corpus, features: Features) -> Corpus:
    cleaned = in_samples(known, features.sample, titles).derive(clean)
    return cleaned.derive(unpunctuated) if features.punctuation is False else cleaned


def prepared(known: Corpus, questioned: Corpus, features: Features, *, pool: bool) -> Checked:
    """Checked texts. The known are in samples, and punctuation goes only once bylines have been found."""
    checked = check(in_samples(known, features.sample, titles), questioned, pool=pool)
    if features.punctuation is not False:
        return checked
    return replace(
        checked, known=checked.known.derive(unpunctuated), questioned=checked.questioned.derive(unpunctuated)
    )
