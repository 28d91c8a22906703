"""What differs from one kind of machine to another: cameras, files, the screen and speech."""

import os

from companion.platform.device import Camera, Device, FileKind, Insets, Place, Post, Screen, Speech, run_now

__all__ = ["Camera", "Device", "FileKind", "Insets", "Place", "Post", "Screen", "Speech", "is_android", "this_device"]


def is_android() -> bool:
    return "ANDROID_ARGUMENT" in os.environ


def this_device(post: Post = run_now) -> Device:
    """Call this on the main thread. Answers that come later, such as a chosen file, arrive through `post`."""
    if is_android():
        from companion.platform.android import Android

        return Android(post)
    from companion.platform.desktop import Desktop

    return Desktop(post)
