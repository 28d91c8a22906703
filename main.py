"""The entry point on Android, where Buildozer looks for this file."""

from companion.ui.start import start

if __name__ == "__main__":
    start()
