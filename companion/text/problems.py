"""A problem as a whole sentence."""

from companion.language import explain, sentence
from okto import OktoError


def problem_text(problem: OktoError) -> str:
    return sentence(explain(problem)).removesuffix(".") + "."
