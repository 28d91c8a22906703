import queue


class HeldSpeech:
    """Each line lasts until the test ends it, or it is hushed."""

    name = "held"

    def __init__(self):
        self.said, self.endings = [], queue.SimpleQueue()

    def check(self, language):
        pass

    def speak(self, text, language):
        self.said.append(text)
        if error := self.endings.get(timeout=30):
            raise error

    def hush(self):
        self.endings.put(None)

    def finish(self, voice):
        for _ in range(20):
            self.endings.put(None)
        assert voice.wait()
        return self.said
