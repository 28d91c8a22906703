"""A prompt as a value."""

from dataclasses import dataclass

from companion.controller.commands import Command


@dataclass(frozen=True)
class Action:
    label: str
    command: Command


@dataclass(frozen=True)
class Prompt:
    headline: str
    detail: str = ""
    actions: tuple[Action, ...] = ()  # the obvious next step first
    rule: str = ""  # the booklet's number for the rule that was broken
