"""The computer's thinking, on a thread of its own, so that taps and readings never wait for it."""

import logging
import threading
from collections.abc import Callable

from companion.controller.commands import Command
from okto import Interrupted

Stop = Callable[[], bool]
Work = Callable[[Stop], Command]


class Thinker:
    """One piece of work at a time. Its result comes back as a command."""

    def __init__(self, send: Callable[[Command], None], *, threaded: bool) -> None:
        self._send, self._threaded = send, threaded
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self.topic: object = None  # what the work under way is about

    def start(self, topic: object, work: Work, pause: float = 0) -> None:
        self.cancel()
        self.topic, self._stop = topic, threading.Event()
        if self._threaded:
            self._thread = threading.Thread(target=self._run, args=(work, pause, self._stop), daemon=True)
            self._thread.start()
        else:
            self._send(work(self._stop.is_set))

    def cancel(self) -> None:
        self.topic = None
        self._stop.set()

    def wait(self) -> bool:
        """Returns whether there was anything to wait for."""
        thread = self._thread
        if thread is None or not thread.is_alive():
            return False
        thread.join()
        return True

    def _run(self, work: Work, pause: float, stop: threading.Event) -> None:
        try:
            result = work(stop.is_set)
        except Interrupted:
            return
        except Exception:
            logging.getLogger(__name__).exception("the computer failed")
            return
        if not stop.wait(pause):
            self._send(result)
