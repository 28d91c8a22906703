"""What is already right about a view, for the viewfinder to tick off."""

from companion.camera.aiming import Advice, Aim
from companion.language import N_, _
from vision.refusals import Cause

Checks = tuple[tuple[str, bool | None], ...]
"""Each with whether it is right, or None while that cannot be told."""

# In the order in which the reader finds them wrong.
_CHECKS = {
    N_("Whole board"): (Cause.NO_BOARD, Cause.OUT_OF_VIEW, Cause.TOO_FAR, Cause.OTHER_BOARD),
    N_("Height"): (Cause.TOO_LOW, Cause.TOO_HIGH),
    N_("Lighting"): (Cause.TOO_DARK, Cause.GLARE),
    N_("Clear view"): (Cause.COVERED, Cause.BLURRED, Cause.NOT_FLAT),
}


def checks_of(aim: Aim) -> Checks:
    """The reader names one cause at a time, so only what comes before that one is known to be right."""
    if not isinstance(aim, Advice):
        return tuple((_(name), True) for name in _CHECKS)
    checks: list[tuple[str, bool | None]] = []
    passed = True if aim.grid is not None else None
    for name, causes in _CHECKS.items():
        if aim.cause in causes:
            checks.append((_(name), False))
            passed = None
        else:
            checks.append((_(name), passed))
    return tuple(checks)
