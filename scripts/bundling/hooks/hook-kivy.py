"""In place of PyInstaller's own hook, which tries every provider, and so needs a window and a camera."""

from pathlib import Path

from PyInstaller.utils.hooks import get_package_paths

site, kivy = map(Path, get_package_paths("kivy"))
# Compiled modules hide their imports, and providers and widgets are imported by name.
patterns = ["*", "graphics/**/*", "core/*/*sdl2*", "core/clipboard/*", "core/*/window_info*", "core/text/*"]
patterns += ["core/image/img_tex*", "effects/*", "input/**/*", "uix/**/*"]
paths = [path for pattern in patterns for path in kivy.glob(pattern) if path.suffix in (".py", ".so", ".pyd")]
hiddenimports = [".".join(path.relative_to(site).parts[:-1] + (path.name.split(".")[0],)) for path in paths]
hiddenimports = [name.removesuffix(".__init__") for name in hiddenimports]
datas = [(str(kivy / "data"), "kivy_install/data"), (str(kivy / "modules/__init__.py"), "kivy_install/modules")]
