"""What the app keeps: settings, sets and games, each in a file that is replaced whole or not at all."""

from companion.storage.files import (
    check_holds_no_game,
    data_folder,
    make_folder,
    unused_name,
    write_atomically,
    write_json,
)

__all__ = ["check_holds_no_game", "data_folder", "make_folder", "unused_name", "write_atomically", "write_json"]
