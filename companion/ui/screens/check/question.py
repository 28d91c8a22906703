"""What each of the four questions is built on."""

from typing import TYPE_CHECKING

from companion.ui.board.backdrop import Pixels
from companion.ui.displays import Display
from companion.ui.screens.check.subject import Doubt, Subject
from okto import Cell

if TYPE_CHECKING:
    from vision.grid import Grid


class Question:
    shows_dice = True

    def __init__(self, subject: Subject) -> None:
        self.subject = subject

    def display(self) -> Display:
        raise NotImplementedError

    def picture(self) -> "tuple[Pixels, Grid] | None":
        """None where only a diagram can show the answer."""
        shot = self.subject.shot
        return (shot.still.preview, shot.grid) if shot else None

    def tap(self, cell: Cell) -> None:
        self.subject.ask_about([Doubt(cell)])

    def step_back(self) -> bool:
        return False
