"""What each player has left."""

from functools import partial

from companion.desk.feed import Job
from companion.language import _, colour_name, explain, sentence
from companion.ui import theme
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import TapButton, Text, heading, note, row, stepper
from okto import Colour, OktoError, Stock
from okto.position import stock_from_board
from okto.rules import MOST_PIECES
from vision.loose import count_loose


class StockPage(Page):
    counting = False
    counted: tuple[Stock, bool] | OktoError | None = None

    def scene(self) -> Scene:
        return Scene(photo=True) if self.counting and self.eye.source is not None else self.table_scene()

    def leave(self) -> None:
        self.eye.run_errand(None)

    def _set(self, stock: Stock) -> None:
        if self.eye.session:
            self.eye.report(self.eye.session.referee.set_stock(stock))
        else:
            self.table.amend(stock=stock)
        self.app.refresh()

    def _step(self, colour: Colour, count: int) -> None:
        stock = self.table.position.stock
        self._set(stock.plus(colour, count - stock.of(colour)))

    def _count(self) -> None:
        self.counting, self.follows_table = True, False
        self.eye.run_errand(
            Job(
                lambda frame, _seconds: count_loose(frame),
                lambda found, _seconds: self.put("counted", found),
                once=True,
            )
        )
        self.put("counted", None)

    def _use(self, counted: Stock) -> None:
        """A colour with no disc in view is taken to lie elsewhere."""
        self._set(Stock(*(seen or held for seen, held in zip(counted, self.table.position.stock, strict=True))))

    def sections(self) -> Sections:
        position = self.table.position
        held: list[object] = [heading(_("Stock"))]
        for colour in Colour:
            held.append(
                stepper(
                    sentence(colour_name(colour)),
                    position.stock.of(colour),
                    (0, MOST_PIECES),
                    partial(self._step, colour),
                )
            )
            if self.table.is_low(colour):
                held.append(
                    Text(sentence(_("{colour} is running low. An empty stock loses.", colour=colour)), ink=theme.BAD)
                )
        recount = TapButton(
            _("Count from the board"), partial(self._set, stock_from_board(position.pieces, position.rules))
        )
        loose: list[object] = [
            heading(_("Loose discs")),
            note(_("Spread them out in view, with none on top of another.")),
        ]
        loose.append(
            row(
                TapButton(_("Count them"), self._count if self.eye.source is not None else None, icon="camera"),
                TapButton(_("Open a photo"), self.app.choose_photo),
            )
        )
        result: list[object] = []
        if isinstance(self.counted, OktoError):
            result = [Text(sentence(explain(self.counted)), ink=theme.UNSURE)]
        elif self.counted:
            stock, sure = self.counted
            result = [heading(_("Counted {red} red and {yellow} yellow.", red=stock.red, yellow=stock.yellow))]
            result += [note(_("Not sure: spread the discs further apart, and count again."))] * (not sure)
            result.append(TapButton(_("Use this count"), partial(self._use, stock), main=True))
        return [held, [*result, recount], loose] if result else [held, loose, [recount]]
