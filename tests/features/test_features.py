import textwrap
import unicodedata
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from attribution.features.characters import characters, decode, lower
from attribution.features.pieces import cuts, fair_share
from attribution.features.register import Registers
from attribution.features.style.lexicon import Lexicon
from attribution.features.style.ngrams import Ngrams
from attribution.features.style.scan import Scan
from attribution.features.style.space import StyleSpace
from attribution.features.style.vectoriser import count_views
from attribution.features.style.vocabulary import Vocabulary
from attribution.features.style.weighting import learn_features
from attribution.features.tokens import count, offsets, token_starts, tokenise
from attribution.fitted import fitted

TEXTS = st.lists(st.text("ab É'’-—.…\n 红楼_\u200b", max_size=20), max_size=6)


def words(text):
    tokens = tokenise([text])
    return tokens.vocabulary[tokens.ids].tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No me, que", ["no", "me", ",", "que"]),
        ("Привет, МИР", ["привет", ",", "мир"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("吾輩は猫。", ["吾", "輩", "は", "猫", "。"]),
        ("well-known in 1787", ["well", "-", "known", "in", "1787"]),
        ("", []),
    ],
)
def test_tokens_in_any_script(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("“It’s,” he said", '"It\'s," he said'),
        ("‘Yes’ — no…", '"Yes"--no...'),
        ("Quoi ? « Non ! »", 'Quoi? "Non!"'),
        ("红 楼 梦 ，好", "红楼梦,好"),
        ("one.  Two\n\nthree", "one. Two three"),
        ("a _very_ so\u00adft word", "a very soft word"),
    ],
)
def test_typography_counts_only_as_typed(one, other):
    assert decode(characters(one).codes) == decode(characters(other).codes)
    assert decode(characters(one, as_typed=True).codes) != decode(characters(other, as_typed=True).codes)


def test_wrapping_and_line_ends_never_count(writers):
    text = writers.text("Author A")
    wrapped = "\r\n\r\n".join("\r\n".join(textwrap.wrap(part, 40)) for part in text.split("\n\n"))
    assert decode(characters(wrapped, as_typed=True).codes) == decode(characters(text, as_typed=True).codes)


@given(TEXTS, st.integers(1, 12))
def test_the_size_of_a_batch_changes_no_token(texts, size):
    whole = tokenise(texts)
    with patch("attribution.features.tokens._BATCH", size):
        cut = tokenise(texts)
    for name in ("ids", "places", "bounds", "vocabulary"):
        assert getattr(cut, name).tolist() == getattr(whole, name).tolist()


@given(TEXTS)
def test_a_text_has_the_same_tokens_alone_as_in_company(texts):
    tokens = tokenise(texts)
    for at, text in enumerate(texts):
        assert tokens.vocabulary[tokens.ids[tokens.of(at)]].tolist() == words(text)
        assert not any(unicodedata.category(text[place]) == "Zs" for place in tokens.places[tokens.of(at)])


@given(TEXTS)
def test_the_quick_scan_finds_the_same_tokens_as_the_full_one(texts):
    text = " ".join(texts)
    full, tokens = characters(text), tokenise([text])
    assert tokens.places.tolist() == full.places[token_starts(full)].tolist()
    assert "".join(words(text)) == decode(lower(full.codes)).replace(" ", "")
    assert tokens.vocabulary.tolist() == sorted(set(words(text)))


@given(st.lists(st.lists(st.integers(0, 5), max_size=8), max_size=5))
def test_counts_match_a_counter(rows):
    ids = np.array([value for row in rows for value in row], np.int32)
    counts = count(ids, offsets([len(row) for row in rows]), 6).toarray()
    assert counts.tolist() == [[Counter(row)[value] for value in range(6)] for row in rows]


@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=8), min_size=1, max_size=4))
def test_no_ngram_reads_into_the_next_text(rows):
    def counted(texts):
        symbols = np.concatenate(texts).astype(np.uint32)
        return Ngrams(symbols, offsets([len(text) for text in texts]), (1, 3), symbols).counts(10).toarray()

    assert (counted(rows) == np.vstack([counted([row]) for row in rows])).all()


@given(TEXTS.filter(bool), st.booleans())
def test_every_view_of_a_text_is_the_same_alone_as_in_company(texts, as_typed):
    texts = [text.lstrip(" \n\u200b") for text in texts]  # A piece always starts at a token.
    lexicon = Lexicon.learn([Scan(["ab ab, ba. É ab"], as_typed)], np.zeros(1, np.intp), 12)

    def counted(some):
        return np.hstack([counts.toarray() for counts in count_views(Scan(some, as_typed), lexicon)])

    assert (counted(texts) == np.vstack([counted([text]) for text in texts])).all()


@given(st.integers(1, 10**5))
def test_pieces_cover_the_text_evenly(length):
    sizes = np.diff(cuts(length))
    assert sizes.sum() == length
    assert sizes.max() <= min(sizes.min() + 1, 1500)


@given(st.lists(st.integers(1, 50), min_size=1, max_size=8), st.integers(8, 200))
def test_a_fair_share_is_the_highest_that_fits(wanted, budget):
    limit = fair_share(np.array(wanted), budget)
    assert np.minimum(wanted, limit).sum() <= budget
    assert limit == max(wanted) or np.minimum(wanted, limit + 1).sum() > budget


@pytest.mark.parametrize("as_typed", [False, True])
def test_a_trace_adds_up_to_the_score(writers, as_typed):
    pieces = [document.text for document in writers.known()]
    space = StyleSpace(pieces, np.arange(15), np.arange(15) // 5, fitted("views"), as_typed=as_typed)
    rows, own = space.products(pieces[:3], "Comparing")
    assert rows == pytest.approx(space.gram()[:3], rel=1e-4)
    assert own == pytest.approx(rows.diagonal(), rel=1e-4)
    mix = np.random.default_rng(0).normal(size=15).astype(np.float32)
    assert [
        shares.sum() for _, shares in space.vectoriser.trace(pieces[:3], space.primal(mix))
    ] == pytest.approx(rows @ mix, rel=1e-3)


@pytest.mark.parametrize(("asked", "outputs"), [(1, 1), (1, 300), (450, 1), (450, 40), (450, 300)])
def test_the_bands_multiply_as_one_matrix_would(asked, outputs):
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abcdefghij"), 4)) for _ in range(900)]
    pieces = [" ".join(words[at % 900] for at in random.zipf(1.2, 30)) for _ in range(450)]
    space = StyleSpace(pieces, np.arange(450), np.arange(450) // 90, fitted("views"), as_typed=False)
    vectors = sparse.hstack(space.vectoriser(pieces), format="csr")
    gram, coef = (vectors @ vectors.T).toarray(), random.random((450, outputs), np.float32)
    np.testing.assert_allclose(space.gram(), gram, rtol=1e-3)
    np.testing.assert_allclose(space.project(pieces[:asked], coef, "")[0], gram[:asked] @ coef, rtol=1e-3)


@given(st.lists(st.integers(0, 255), unique=True), st.lists(st.integers(0, 255)))
def test_a_vocabulary_is_a_dictionary(hashes, asked):
    numbers = {value: at for at, value in enumerate(hashes)}
    found = Vocabulary(np.array(hashes, np.uint32), 8)(np.array(asked, np.uint32))
    assert found.tolist() == [numbers.get(value, -1) for value in asked]


def test_bursty_and_ubiquitous_features_weigh_less():
    counts = np.zeros((100, 32), np.int32)
    counts[:5, 0], counts[:5, 1], counts[:, 2], counts[0, 3] = 1, 20, 5, 9
    features, bands = learn_features([sparse.csr_array(counts)], np.arange(100), 5, 1)
    even, bursty, everywhere, lone = features.vocabulary(np.arange(4))
    squares = (features.weights / features.weights[even]) ** 2
    assert (squares[bursty], squares[everywhere]) == pytest.approx((0.35, 0.45))
    assert (lone, [band.values.shape[0] for band in bands]) == (-1, [1, 2])


@pytest.mark.parametrize("length", [100, 1000, 10_000])
def test_the_distance_in_kind_hardly_depends_on_length(length):
    random, rates = np.random.default_rng(0), 0.1 / np.arange(1, 101)

    def texts(rates, length, count):
        return Registers(
            random.poisson(rates * length, (count, 100)).astype(float), np.full(count, length * 1.0)
        )

    author = texts(rates, 20_000, 1)
    assert texts(rates, length, 200).distances(author).mean() == pytest.approx(0, abs=0.03)
    assert texts(rates[::-1], length, 200).distances(author).mean() > 0.3
