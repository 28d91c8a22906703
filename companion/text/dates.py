"""Dates, as each language writes them."""

from datetime import datetime

from companion.language import current_language

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def date_text(moment: datetime) -> str:
    if current_language() == "pt_BR":
        return f"{moment:%d/%m/%Y, %H:%M}"
    return f"{moment.day} {MONTHS[moment.month - 1]} {moment:%Y, %H:%M}"
