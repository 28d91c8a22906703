"""The system's own file chooser. It grants access to one file, so no storage permission is needed."""

import mimetypes
import shutil
import threading
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from android import activity
from jnius import JavaException

from companion.platform.android import java
from companion.platform.device import Failed, FileKind, Post
from okto import OktoError

RESULT_OK = -1


class _Request(NamedTuple):
    transfer: Callable[[Any], None]  # given the URI that was chosen
    done: Callable[[], None]
    failed: Failed


class Documents:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._codes = count(1)
        self._waiting: dict[int, _Request] = {}
        activity.bind(on_activity_result=self._on_result)

    def pick(self, kind: FileKind, picked: Callable[[Path], None], failed: Failed) -> None:
        copy = Path(java.activity().getCacheDir().getAbsolutePath()) / kind.name.lower()

        def read(uri: Any) -> None:
            with open(_descriptor(uri, "r"), "rb") as original, copy.open("wb") as file:
                shutil.copyfileobj(original, file)

        intent = java.Intent()
        intent.setAction(java.Intent.ACTION_GET_CONTENT)
        self._ask(intent, kind.value, _Request(read, partial(picked, copy), failed))

    def save(self, name: str, content: bytes, saved: Callable[[str], None], failed: Failed) -> None:
        def write(uri: Any) -> None:
            with open(_descriptor(uri, "wt"), "wb") as file:  # plain "w" leaves the end of a longer file in place
                file.write(content)

        intent = java.Intent()
        intent.setAction(java.Intent.ACTION_CREATE_DOCUMENT)
        intent.putExtra(java.Intent.EXTRA_TITLE, java.string(name))
        self._ask(intent, mimetypes.guess_type(name)[0] or "text/plain", _Request(write, partial(saved, name), failed))

    def _ask(self, intent: Any, mime_type: str, request: _Request) -> None:
        intent.setType(mime_type)
        intent.addCategory(java.Intent.CATEGORY_OPENABLE)
        code = next(self._codes)
        self._waiting[code] = request
        try:
            java.activity().startActivityForResult(intent, code)
        except JavaException:
            self._waiting.pop(code).failed(OktoError("this device has no app for choosing files"))

    def _on_result(self, code: int, result: int, intent: Any) -> None:
        request = self._waiting.pop(code, None)
        if request and result == RESULT_OK and intent is not None:
            # A cloud provider may first have to fetch the file.
            threading.Thread(target=self._transfer, args=[request, intent.getData()], daemon=True).start()

    def _transfer(self, request: _Request, uri: Any) -> None:
        try:
            request.transfer(uri)
        except (JavaException, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error.innermessage
            self._post(partial(request.failed, OktoError("the file could not be used ({reason})", reason=reason)))
        else:
            self._post(request.done)


def _descriptor(uri: Any, mode: str) -> int:
    opened = java.activity().getContentResolver().openFileDescriptor(uri, mode)
    if opened is None:
        raise OSError(0, "its provider has stopped")
    return int(opened.detachFd())
