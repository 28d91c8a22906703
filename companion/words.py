"""These have moved to `companion.text`."""

from companion.text.phrases import cell_list, doubt_text, stock_text
from companion.text.verdicts import outcome_text

__all__ = ["cell_list", "doubt_text", "outcome_text", "stock_text"]
