"""Why a picture cannot be read, and what to do about it."""

from enum import Enum

from okto.errors import OktoError


class Cause(Enum):
    """The values are what `--json` prints."""

    NO_BOARD = "no_board"
    OUT_OF_VIEW = "out_of_view"
    COVERED = "covered"
    TOO_DARK = "too_dark"
    BLURRED = "blurred"
    TOO_LOW = "too_low"
    TOO_HIGH = "too_high"
    TOO_FAR = "too_far"
    NOT_FLAT = "not_flat"
    GLARE = "glare"
    FAINT_COUNTERS = "faint_counters"
    OTHER_BOARD = "other_board"
    OTHER_COUNTERS = "other_counters"


class RefusalError(OktoError):
    """A picture that cannot be read. The message tells a person what to do, and `cause` tells a program."""

    def __init__(self, text: str, cause: Cause, **facts: object) -> None:
        super().__init__(text, **facts)
        self.cause = cause


def refusal(cause: Cause) -> RefusalError:
    """The usual words for a cause."""
    refusals = (
        RefusalError("no board in view: show the whole board from above", Cause.NO_BOARD),
        RefusalError("part of the board is out of view: move the camera back", Cause.OUT_OF_VIEW),
        RefusalError("something covers the board: move hands away", Cause.COVERED),
        RefusalError("too dark: turn on a light", Cause.TOO_DARK),
        RefusalError("the picture is blurred: hold still", Cause.BLURRED),
        RefusalError("the camera is too low: raise the camera", Cause.TOO_LOW),
        RefusalError("from straight above, stacks hardly show: lower the camera", Cause.TOO_HIGH),
        RefusalError("the board is too small in the picture: move closer", Cause.TOO_FAR),
        RefusalError("the board is not flat: flatten the board", Cause.NOT_FLAT),
        RefusalError("glare hides part of the board: move the lamp", Cause.GLARE),
        RefusalError("some counters look like the board: use another colour", Cause.FAINT_COUNTERS),
        RefusalError("this is another board; run okto calibrate", Cause.OTHER_BOARD),
        RefusalError("these are other counters; run okto calibrate --own-pieces", Cause.OTHER_COUNTERS),
    )
    return next(error for error in refusals if error.cause is cause)


class OtherBoardError(RefusalError):
    """There is a board in view, but not the one expected."""


def other_board(shape: tuple[int, int]) -> RefusalError:
    return OtherBoardError(
        "this is not the {columns}×{rows} board; run okto calibrate", Cause.OTHER_BOARD, rows=shape[0], columns=shape[1]
    )
