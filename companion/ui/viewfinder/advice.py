"""What to change about the view, in words for someone who is holding the camera."""

from companion.language import N_, _
from companion.text.fouls import Words
from companion.text.problems import problem_text
from okto import OktoError
from vision.refusals import Cause, RefusalError

_ADVICE = {
    Cause.NO_BOARD: (N_("Point the camera at the board"), N_("Show all of it, from above.")),
    Cause.OUT_OF_VIEW: (N_("Move back a little"), N_("Part of the board is out of view.")),
    Cause.COVERED: (N_("Take your hands away"), N_("Something covers the board.")),
    Cause.TOO_DARK: (N_("Turn on a light"), N_("It is too dark to see the pieces.")),
    Cause.BLURRED: (N_("Hold still"), N_("The picture is blurred.")),
    Cause.TOO_LOW: (N_("Raise the camera"), N_("From this low, the pieces hide one another.")),
    Cause.TOO_HIGH: (N_("Lower the camera"), N_("From straight above, stacks hardly show.")),
    Cause.TOO_FAR: (N_("Come closer"), N_("The board is too small in the picture.")),
    Cause.NOT_FLAT: (N_("Flatten the board"), N_("It is too bent to read.")),
    Cause.GLARE: (N_("Move the lamp or the camera"), N_("Glare hides part of the board.")),
    Cause.FAINT_COUNTERS: (N_("Use counters of another colour"), N_("Some counters look like the board.")),
    Cause.OTHER_BOARD: (N_("Show the whole board"), N_("Its cells are not clear enough to learn it.")),
    Cause.OTHER_COUNTERS: (N_("Show both kinds of counter"), N_("Lay a few of each on the board.")),
}


def what_to_change(cause: Cause) -> str:
    return _(_ADVICE[cause][0])


def advice_words(problem: OktoError, *, live: bool = True) -> Words:
    """A photo cannot be aimed, so there the cause comes first."""
    if not isinstance(problem, RefusalError):
        return Words(_("I cannot read this yet") if live else _("I cannot read this picture"), problem_text(problem))
    what_to_do, why = _ADVICE[problem.cause]
    if live:
        return Words(_(what_to_do), _(why))
    if problem.cause is Cause.NO_BOARD:
        return Words(_("No board in this picture"), _(why))
    return Words(_("This picture is hard to read"), _(why))
