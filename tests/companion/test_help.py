import re

import pytest

from companion.cli.arguments import EXAMPLES
from companion.cli.main import main

ENGLISH = re.compile(r"\b(usage|options|arguments?|the|default|show this|FILE|PHOTO|invalid|expected|required)\b")


@pytest.mark.parametrize("command", ["", *EXAMPLES])
def test_the_help_comes_in_the_language_asked_for(capsys, command):
    for language, start in (("--lang=pt", "uso: okto"), ("--lang=en", "usage: okto")):
        with pytest.raises(SystemExit):
            main([language, *command.split(), "--help"])
        shown = capsys.readouterr().out
        assert shown.startswith(start)
        assert bool(ENGLISH.search(shown)) == (language == "--lang=en")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("jogar", "não é uma opção"),
        ("hint", "falta informar: POSIÇÃO"),
        ("hint a --seed", "argumento --seed: falta um valor"),
        ("hint a --seed x", "não é um número inteiro"),
        ("hint a --depressa", "argumentos desconhecidos"),
        ("moves a --all=1", "não aceita o valor"),
        ("calibrate a -o b --names c", "são necessários 2 valores"),
    ],
)
def test_a_mistake_in_the_call_is_explained_in_portuguese(okto, call, words):
    assert okto("--lang", "pt", *call.split()).refused(words)
