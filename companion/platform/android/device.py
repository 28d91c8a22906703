"""The `Device` of an Android phone or tablet."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from android import permissions
from android.runnable import run_on_ui_thread

from companion.language import language_for
from companion.platform.android import camera, insets, java
from companion.platform.android.documents import Documents
from companion.platform.android.speech import AndroidSpeech
from companion.platform.device import Camera, Failed, FileKind, Frames, Insets, Place, Post, Screen, Speech
from okto import OktoError

KEEP_SCREEN_ON = 128  # a window flag; a wake lock would need another permission


class Android:
    has_chooser = True
    takes_streams = False  # the app has no network permission
    opens_files = False

    def __init__(self, post: Post) -> None:
        self._post = post
        self._documents = Documents(post)
        self._awaiting_permission: list[tuple[Callable[[], None], Failed]] = []
        self._was_refused = False
        self.speech: Speech = AndroidSpeech()

    def description(self) -> str:
        return f"Android {java.Version.RELEASE} (API {java.Version.SDK_INT}), {java.Build.MODEL}"

    def language(self) -> str | None:
        return language_for(java.Locale.getDefault().getLanguage()) or "en"

    def data_folder(self) -> Path:
        return Path(java.activity().getFilesDir().getAbsolutePath())

    def cameras(self) -> list[Camera]:
        return camera.listed()

    def allow_camera(self, allowed: Callable[[], None], refused: Failed) -> None:
        if permissions.check_permission(permissions.Permission.CAMERA):
            allowed()
        elif self._was_refused:  # asking pauses the app, and resuming opens the camera, so it would ask for ever
            refused(_refusal())
        else:
            self._awaiting_permission.append((allowed, refused))
            if len(self._awaiting_permission) == 1:  # Android refuses a second request while the first is showing
                permissions.request_permissions([permissions.Permission.CAMERA], self._on_permission)

    def _on_permission(self, _names: list[str], grants: list[bool]) -> None:
        self._was_refused = grants == [False]  # an interrupted question gives no answer at all
        waiting, self._awaiting_permission = self._awaiting_permission, []
        for allowed, refused in waiting:
            self._post(allowed if any(grants) else partial(refused, _refusal()))

    def camera_frames(self, number: int) -> Frames:
        return camera.frames(number)

    def hold_focus(self, held: bool) -> None:
        camera.hold_focus(held)

    def pick_file(self, kind: FileKind, picked: Callable[[Path], None], failed: Failed) -> None:
        self._documents.pick(kind, picked, failed)

    def places(self) -> list[Place]:
        return []

    def export(self, name: str, content: bytes, saved: Callable[[str], None], failed: Failed) -> None:
        self._documents.save(name, content, saved, failed)

    def open_file(self, where: str, failed: Failed) -> None:
        raise NotImplementedError("an export goes to the place that the user chose")

    def screen(self) -> Screen:
        """Kivy takes `scaledDensity`, which holds the font scale already, and then applies that scale again."""
        return Screen(java.activity().getResources().getDisplayMetrics().density)

    def watch_insets(self, changed: Callable[[Insets], None]) -> None:
        insets.watch(lambda found: self._post(partial(changed, found)))

    def keep_awake(self, awake: bool) -> None:
        _flag_screen_on(awake)


def _refusal() -> OktoError:
    return OktoError("allow the camera in Settings, Apps, OKTO Companion, Permissions")


@run_on_ui_thread
def _flag_screen_on(awake: bool) -> None:
    java.activity().getWindow().setFlags(KEEP_SCREEN_ON if awake else 0, KEEP_SCREEN_ON)
