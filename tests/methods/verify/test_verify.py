from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from attribution import InputError, verify
from attribution.examples import madison
from attribution.reading import Corpus, Document


@pytest.fixture(scope="module")
def reference(writers):
    return writers.known([f"Other {at}" for at in range(20)], texts=1)


@pytest.mark.parametrize("texts", [1, 4])
def test_the_ratio_points_the_right_way_within_its_cap(writers, reference, texts):
    questioned = writers.unsigned(["Author A"] * 3 + [f"Stranger {at}" for at in range(10)])
    result = verify(writers.known(["Author A"], texts), questioned, reference)
    ratios = result.table.log10_lr
    assert result.cap == 20
    assert ratios[:3].between(0.7, np.log10(20) + 0.001).all()
    assert (ratios[3:] < 0).sum() >= 9
    assert result.table.probability.tolist() == pytest.approx((1 / (1 + 10**-ratios)).tolist(), abs=1e-3)
    assert "moderate support for the same author" in result.sentence("text3.txt")


def test_real_texts():
    example = madison()
    assert (verify(example.known, example.questioned, example.reference).table.log10_lr > 0).tolist() == [
        True,
        False,
        True,
    ]


def test_few_people_support_only_a_small_ratio(writers):
    result = verify(writers.known(["Author A"]), writers.unsigned(["Author A"]), writers.known(["Other"], 30))
    assert result.cap == 5
    assert result.table.log10_lr[0] <= np.log10(5) + 0.001


@pytest.mark.parametrize("seed", range(3))
def test_order_names_and_company_change_nothing(writers, reference, seed):
    def shuffled(corpus):
        order = np.random.default_rng(seed).permutation(len(corpus))
        return Corpus(tuple(replace(corpus.documents[at], name=f"{new}.txt") for new, at in enumerate(order)))

    known, questioned = writers.known(["Author A"], 3), writers.unsigned(["Stranger", "Author A"], words=200)
    alone = verify(shuffled(known), Corpus(questioned.documents[:1]), shuffled(reference)).table
    pd.testing.assert_frame_equal(alone, verify(known, questioned, reference).table[:1], check_exact=True)


def test_copies_do_not_count(writers, reference):
    known, questioned = writers.known(["Author A"], 2), writers.unsigned(["Stranger"])
    clean = verify(known, questioned, reference)
    with_known = verify(known, questioned, Corpus((*reference, known.documents[0])))
    pd.testing.assert_frame_equal(clean.table, with_known.table)
    assert any("repeat the candidate's" in note for note in with_known.notes)
    misfiled = replace(questioned.documents[0], author="Author A")
    assert verify(Corpus((*known, misfiled)), questioned, reference).table.log10_lr[0] == pytest.approx(
        clean.table.log10_lr[0], abs=0.3
    )
    assert "only known work" in verify(Corpus((misfiled,)), questioned, reference).summary


def test_an_empty_text_gets_no_ratio(writers, reference):
    result = verify(writers.known(["Author A"]), Corpus((Document("blank.txt", " "),)), reference)
    assert result.table.log10_lr.isna().all()
    assert result.summary == "For blank.txt, there is no answer (almost no text)."


def test_bad_input_names_the_cause(writers, reference):
    known, questioned = writers.known(["Author A"]), writers.unsigned(["Author A"])
    with pytest.raises(InputError, match=r"5 or more separate reference works.*there are 3"):
        verify(known, questioned, Corpus(reference.documents[:3]))
    with pytest.raises(InputError, match=r"almost no text in tiny\.txt"):
        verify(Corpus((Document("tiny.txt", "Hello."),)), questioned, reference)
    russian = Corpus(
        tuple(Document(str(at), f"Вчера мы {at} раз гуляли по городу. " * 60) for at in range(9))
    )
    with pytest.raises(InputError, match="in the candidate's language"):
        verify(known, questioned, russian)


def test_a_wrong_name_lists_the_questioned_texts(writers, reference):
    result = verify(writers.known(["Author A"]), writers.unsigned(["Author A"]), reference)
    with pytest.raises(InputError, match=r"Choose from text1\.txt"):
        result.sentence("other.txt")
