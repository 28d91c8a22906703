import queue
import time

PATIENCE = 30


class Mailbox:
    """A `post` whose actions run on the test's own thread, as they would on the screen's."""

    def __init__(self):
        self._actions = queue.SimpleQueue()

    def __call__(self, action):
        self._actions.put(action)

    def run_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            self.run_for(0.005)

    def run_for(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                self._actions.get(timeout=left)()
            except queue.Empty:
                return


def wait_until(condition):
    Mailbox().run_until(condition)
