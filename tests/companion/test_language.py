from string import Formatter

import pytest

from companion.language import Sides, _, set_language, speaking_of, system_language
from okto import Colour
from tests.messages import catalogue_entries, problems, translations


def fields(text):
    return {name for _text, name, _form, _conversion in Formatter().parse(text) if name}


def test_every_message_is_translated_once():
    assert list(problems()) == []


def test_translations_keep_their_fields():
    for _catalogue, entry in catalogue_entries():
        sources = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
        assert list(map(fields, translations(entry))) == list(map(fields, sources)), entry.msgid


@pytest.mark.parametrize(
    ("setting", "code"), [("pt_BR.UTF-8", "pt_BR"), ("pt_PT", "pt_BR"), ("en_GB", "en"), ("de_DE", "en")]
)
def test_the_system_chooses_the_language(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == code


@pytest.mark.parametrize(
    ("sides", "whose"),
    [
        (Sides(), "do vermelho"),
        (Sides(players=("Ana", "")), "de Ana"),
        (Sides(players=("o {colour}", "")), "de o {colour}"),
        (Sides(players=("Ana", ""), computer=Colour.RED), "do Computador"),
    ],
)
def test_portuguese_gives_a_colour_its_article_and_a_name_none(sides, whose):
    set_language("pt_BR")
    with speaking_of(sides):
        assert f" {whose}" in _("This turn belongs to {colour}.", colour=Colour.RED)
