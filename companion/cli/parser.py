"""argparse, with its own words in our catalogues and its errors as ours."""

import argparse
import re
from typing import NoReturn

from companion.language import N_, _
from okto import OktoError

ARGPARSE_WORDS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("expected %s arguments"),
    N_("ignored explicit argument %r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)

# argparse asks gettext's default domain, which cannot be given a catalogue that is compiled in memory.
vars(argparse).update(_=_, ngettext=lambda singular, plural, count: _(singular if count == 1 else plural))


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = re.sub(r"://\S*@", "://", message)  # a stream's password
        raise OktoError("{reason} (see {command} --help)", reason=message, command=self.prog)
