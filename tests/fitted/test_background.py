import numpy as np
import pytest

from attribution.examples import presidents
from attribution.fitted import FOLDER, fitted
from attribution.fitted.background import background_for, load, path_of, unfamiliarity
from attribution.reading import Corpus, Document


def test_the_backgrounds_are_small_and_hold_only_numbers():
    paths = sorted((FOLDER / "background").iterdir())
    assert paths == sorted(map(path_of, fitted("background")))
    assert sum(path.stat().st_size for path in paths) < 20_000_000
    for path in paths:
        with np.load(path) as arrays:
            assert {arrays[name].dtype.kind for name in arrays} <= set("iuf")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("It was late when we got home, and the house was cold.", "English"),
        ("Il était tard quand nous sommes rentrés, et la maison était froide.", "French"),
        ("Ya era tarde cuando llegamos a la casa, y no había nadie en ella.", "Spanish"),
        ("Вчера мы долго гуляли по городу, а потом пошли домой.", None),
        ("Talo oli kylmä, kun tulimme myöhään illalla kotiin.", None),
    ],
)
def test_a_case_gets_the_one_shared_background_of_its_language(text, language):
    assert background_for(Corpus((Document("a", text),))) is (language and load(language))


def test_cosines_match_the_formula_and_a_trace_adds_up_to_them():
    space = load("English").space
    pieces = [document.text[:3000] for document in presidents().known.documents[:4]]
    known = space.embed(pieces)
    centred = known.vectors.toarray() - space.mean
    projections = centred @ space.components
    products = centred @ centred.T - projections * space.damping @ projections.T
    cosines = products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    assert space.gram(known) == pytest.approx(cosines, abs=1e-4)
    coef = np.array([1, -2, 0.5, 0], np.float32)
    assert [shares.sum() for _, shares in space.trace(pieces, known, coef)] == pytest.approx(
        cosines @ coef, abs=1e-3
    )


def test_only_a_new_kind_of_text_that_is_much_alike_is_unfamiliar():
    novelty, own_cosine = np.array([0.01, 0.06, 0.06]), np.array([0.2, 0.05, 0.2])
    assert unfamiliarity(novelty, own_cosine).tolist() == [0, 0, 1]
