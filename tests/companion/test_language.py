from string import Formatter

import pytest

from companion.language import system_language
from tests.messages import catalogue_entries, problems, translations


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_once():
    assert list(problems()) == []


def test_translations_keep_their_fields():
    for _, entry in catalogue_entries():
        sources = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
        assert list(map(fields, translations(entry))) == list(map(fields, sources)), entry.msgid


@pytest.mark.parametrize(
    ("setting", "code"), [("pt_BR.UTF-8", "pt_BR"), ("pt_PT", "pt_BR"), ("en_GB", "en"), ("de_DE", "en")]
)
def test_the_system_chooses_the_language(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == code
