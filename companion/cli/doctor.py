"""`okto doctor`."""

import json
import queue
from argparse import Namespace
from collections.abc import Callable

from companion.camera.sources import parse_source
from companion.cli.output import DONE, one_line
from companion.doctor.checkup import Checkup
from companion.doctor.findings import TITLES, Finding, Health
from companion.platform import this_device

SOMETHING_FAILED = 1


def run_doctor(call: Namespace) -> int:
    def show(finding: Finding) -> None:
        data = {"check": finding.check, "status": finding.health, "detail": finding.detail}
        print(json.dumps(data) if call.json else one_line(finding.line), flush=True)

    posted: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
    source = None if call.source is None else parse_source(call.source)
    checkup = Checkup(this_device(), show, posted.put, source)
    for _check in TITLES:
        posted.get()()
    return SOMETHING_FAILED if any(finding.health is Health.BROKEN for finding in checkup.findings) else DONE
