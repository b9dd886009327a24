import re

import pytest

from attribution.examples import EXAMPLES


@pytest.mark.parametrize("name", EXAMPLES)
def test_nothing_but_style_gives_an_example_away(name):
    example = EXAMPLES[name]()
    documents = [*example.known, *example.questioned, *example.reference, *example.book]
    paragraphs = [{p for p in document.text.split("\n\n") if len(p) > 80} for document in documents]
    assert len(set().union(*paragraphs)) == sum(map(len, paragraphs))
    for document in documents:
        assert len(document.text.split()) > 1000
        assert not re.search(r"(?m)^[A-Z .]+$|^.{0,70}(Senate|Representatives).{0,30}$", document.text)
    assert all(document.author is None for document in [*example.questioned, *example.book])


def test_the_reference_texts_are_by_eight_others():
    example = EXAMPLES["madison"]()
    assert len({document.author for document in example.reference} - {"Madison", "John Adams"}) == 8
