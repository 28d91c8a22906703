"""The Portuguese has one word for each thing."""

import re

import pytest

from tests.messages import catalogue_entries, translations


def sentences():
    """Pairs of English and Portuguese, without their fields."""
    for _name, entry in catalogue_entries():
        for text in translations(entry):
            yield tuple(re.sub(r"\{.*?\}", "", each).lower() for each in (entry.msgid, text))


@pytest.mark.parametrize(
    ("english", "portuguese"),
    [
        (r"\bcaptur", "captur"),
        (r"(?<!in a )\brows?\b", "fileira"),
        (r"\b(a|my|this|that|the) sets?\b(?!-| up|:)", "conjunto"),
    ],
)
def test_a_word_is_always_translated_alike(english, portuguese):
    found = [pair for pair in sentences() if re.search(english, pair[0])]
    assert found and [text for _source, text in found if portuguese not in text] == []


def test_other_words_for_a_capture_and_a_piece_are_not_used():
    assert [text for _source, text in sentences() if re.search(r"\b(anul|ficha)", text)] == []
