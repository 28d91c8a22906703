"""Disks that fail, acted out, since root may write anywhere and Linux renames an open file."""

import errno
import os
from contextlib import contextmanager
from unittest import mock


@contextmanager
def full_disk(code=errno.ENOSPC, after=0):
    """It fills up once `after` more files are written."""
    room, sync = iter(range(after)), os.fsync

    def sync_if_room(descriptor):
        if next(room, None) is None:
            raise OSError(code, os.strerror(code))
        sync(descriptor)

    with mock.patch("os.fsync", sync_if_room):
        yield


@contextmanager
def held_open(tries):
    """As on Windows, while another program has the file open."""
    refusals, replace = iter(range(tries)), os.replace

    def replace_if_free(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    with mock.patch("os.replace", replace_if_free), mock.patch("companion.storage.files.time.sleep"):
        yield
