"""The hidden Markov model against brute force, and sentences."""

from itertools import product

import numpy as np
import pytest

from attribution.features.tokens import tokenise
from attribution.methods.sequences.blocks import Blocks
from attribution.methods.sequences.hmm import forward_backward, viterbi


@pytest.mark.parametrize("seed", range(5))
def test_both_algorithms_agree_with_trying_every_path(seed):
    random = np.random.default_rng(seed)
    emissions, change = 2 * random.normal(size=(5, 3)), random.uniform(0.05, 0.9, 5)
    paths = np.array(list(product(range(3), repeat=5)))
    fits, changed = emissions[np.arange(5), paths].sum(axis=1), np.diff(paths) != 0
    weights = np.exp(fits) * (change[1:] / 3 + ~changed * (1 - change[1:])).prod(axis=1)
    expected = np.einsum("p,psh->sh", weights / weights.sum(), np.eye(3)[paths])
    assert forward_backward(emissions, change) == pytest.approx(expected)
    scores = fits - changed @ change[1:]
    path, score = viterbi(emissions, change)
    assert (list(path), score) == (list(paths[scores.argmax()]), pytest.approx(scores.max()))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Lee met Mrs. J. Rowe. ", "“Why?” he asked. ", "“Go!” ", "She went"],
        ["»Wer da?« ", "»Ich bin es.« ", "« Vrai ? » ", "Oui."],
        ["A speech without a stop\n\n", "and another"],
        ["不知道。", "「是！」", "好"],
    ],
)
def test_blocks_are_sentences(sentences):
    text = "".join(sentences)
    blocks = Blocks.sentences(text, tokenise([text]))
    found = [blocks.joined(np.arange(len(blocks)) == at) for at in range(len(blocks))]
    assert found == sentences
