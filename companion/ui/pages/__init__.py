"""One module for each job."""

from companion.ui.pages.boards import BoardsPage, TypedBoardPage
from companion.ui.pages.check import CheckPage
from companion.ui.pages.fix import FixPage
from companion.ui.pages.guide import GuidePage
from companion.ui.pages.learn import LearnPage
from companion.ui.pages.live import LivePage
from companion.ui.pages.more import FilesPage, MorePage
from companion.ui.pages.new_game import NewGamePage
from companion.ui.pages.page import Page
from companion.ui.pages.play import PlayPage
from companion.ui.pages.replay import GamesPage, ReplayPage
from companion.ui.pages.stock import StockPage
from companion.ui.pages.win import WinPage

__all__ = ["PAGES", "Page"]

PAGES: dict[str, type[Page]] = {
    "play": PlayPage,
    "check": CheckPage,
    "win": WinPage,
    "fix": FixPage,
    "live": LivePage,
    "more": MorePage,
    "stock": StockPage,
    "boards": BoardsPage,
    "learn": LearnPage,
    "type": TypedBoardPage,
    "new_game": NewGamePage,
    "guide": GuidePage,
    "games": GamesPage,
    "replay": ReplayPage,
    "files": FilesPage,
}
