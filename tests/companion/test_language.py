from string import Formatter

import polib
import pytest

from companion.language import system_language
from tests.messages import ROOT, source_messages


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_with_the_same_fields():
    translated = {
        entry.msgid: entry.msgstr for entry in polib.pofile(ROOT / "companion/locale/pt_BR.po") if entry.msgstr
    }
    assert set(translated) == set(source_messages())
    assert [text for text, portuguese in translated.items() if fields(text) != fields(portuguese)] == []


@pytest.mark.parametrize(
    ("setting", "code"), [("pt_BR.UTF-8", "pt_BR"), ("pt_PT", "pt_BR"), ("en_GB", "en"), ("de_DE", "en")]
)
def test_the_system_chooses_the_language(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == code
