"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.language import N_, _

TITLES = {
    "system": N_("System"),
    "models": N_("Models"),
    "voice": N_("Voice"),
    "data": N_("Data folder"),
    "camera": N_("Camera"),
    "reading": N_("Reading"),
}


class Health(StrEnum):
    GOOD = "ok"
    LIMITED = "warning"  # the app works, with less
    BROKEN = "failed"


class Outcome(NamedTuple):
    health: Health
    detail: str


@dataclass(frozen=True)
class Finding:
    check: str  # a key of TITLES
    health: Health
    detail: str

    @property
    def title(self) -> str:
        return _(TITLES[self.check])

    @property
    def line(self) -> str:
        mark = {Health.GOOD: _("ok"), Health.LIMITED: _("warning"), Health.BROKEN: _("failed")}[self.health]
        return f"[{mark}] {self.title}: {self.detail}"
