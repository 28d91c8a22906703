"""The emulator's main.py: it starts the real app, runs the check-up in it, and prints the outcome to the log."""

from companion.doctor.checkup import Checkup
from companion.doctor.findings import TITLES, Finding, Health
from companion.ui.start import WINDOW, prepare, start


def check_up(_elapsed: float) -> None:
    from kivy.app import App

    from companion.ui.context import post

    healths = []

    def show(finding: Finding) -> None:
        print(f"CHECK-UP {finding.line}", flush=True)
        healths.append(finding.health)
        if len(healths) == len(TITLES):
            print("CHECK-UP FAILED" if Health.BROKEN in healths else "CHECK-UP PASSED", flush=True)

    Checkup(App.get_running_app().context.device, show, post)


if __name__ == "__main__":
    prepare(WINDOW)
    from kivy.clock import Clock

    Clock.schedule_once(check_up)
    start()
