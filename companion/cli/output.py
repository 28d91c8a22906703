"""One answer for each input, for people or as JSON."""

import io
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from companion.language import explain
from companion.text.fouls import violation_text
from okto import Colour, OktoError, Violation
from vision.refusals import RefusalError

DONE, ILLEGAL, BAD_INPUT, UNSURE = 0, 1, 2, 3
SEVERITY = (DONE, UNSURE, ILLEGAL, BAD_INPUT)
Input = TypeVar("Input")


@dataclass(frozen=True)
class Answer:
    """Both forms are lazy: only one is wanted, and either may be long."""

    data: Callable[[], dict[str, Any]]
    text: Callable[[], list[str]]
    status: int = DONE


class NamedError(OktoError):
    """An error, and the file that it is about."""

    def __init__(self, name: object, error: OktoError) -> None:
        super().__init__(error.text, **error.facts)
        self.name, self.original = str(name), error


@contextmanager
def about(name: Path | str) -> Iterator[None]:
    try:
        yield
    except NamedError:
        raise
    except OktoError as error:
        raise NamedError(name, error) from None


def use_forgiving_streams() -> None:
    """A terminal that lacks a character shows a question mark, not a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


class Styled(str):
    """A line that holds our own colour codes, and nobody else's text."""

    __slots__ = ()


def say(lines: Iterable[str]) -> None:
    """Names of files and players may hold escape codes, which a terminal would obey."""
    if shown := [line if isinstance(line, Styled) else one_line(line) for line in lines]:
        progress()
        print("\n".join(shown), flush=True)


def progress(text: str = "") -> None:
    """Show a line that the next one replaces, on a terminal only. With no text, clear it."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def complain(error: OktoError, as_json: bool = False) -> None:
    why = one_line((f"{error.name}: " if isinstance(error, NamedError) else "") + explain(error))
    progress()
    if as_json:
        original = error.original if isinstance(error, NamedError) else error
        cause = {"cause": original.cause.value} if isinstance(original, RefusalError) else {}
        print(json.dumps({"error": why} | cause), flush=True)
    else:
        print(f"okto: {why}", file=sys.stderr)


def show(answer: Answer, as_json: bool, title: str = "") -> int:
    progress()
    if as_json:
        print(json.dumps(answer.data()), flush=True)
    else:
        say([title, *answer.text()] if title else answer.text())
    return answer.status


def answer_each(inputs: Sequence[Input], job: Callable[[Input], Answer], as_json: bool) -> int:
    """An input that fails does not stop the rest. The gravest status is returned."""
    statuses = [DONE]
    for number, given in enumerate(inputs, 1):
        name = one_line(" → ".join(map(str, given)) if isinstance(given, tuple) else str(given))
        progress(f"{number}/{len(inputs)}" if len(inputs) > 1 else "")
        try:
            with about(name):
                statuses.append(show(job(given), as_json, f"== {name}" if len(inputs) > 1 else ""))
        except OktoError as error:
            complain(error, as_json)
            statuses.append(BAD_INPUT)
    return max(statuses, key=SEVERITY.index)


def violations_data(violations: Sequence[Violation], player: Colour | None) -> list[dict[str, Any]]:
    return [{"rule": each.rule, "cells": each.cells, "message": violation_text(each, player)} for each in violations]


def milliseconds_since(start: float) -> float:
    return round((time.perf_counter() - start) * 1000, 2)
