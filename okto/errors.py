"""The one error that bad input raises."""


class OktoError(ValueError):
    """Input that cannot be used. The text and its facts stay apart, so that a screen can translate it."""

    def __init__(self, text: str, **facts: object) -> None:
        super().__init__(text.format(**facts))
        self.text = text
        self.facts = facts


def quoted(value: object) -> str:
    """Someone's input, cut short and on one line, for a message."""
    text = repr(value)
    return text if len(text) <= 30 else text[:27] + "..."


def file_error(error: OSError) -> OktoError:
    if isinstance(error, FileNotFoundError):
        return OktoError("no such file or folder")
    if isinstance(error, IsADirectoryError):
        return OktoError("this is a folder, not a file")
    return OktoError("{reason}", reason=error.strerror or error)
