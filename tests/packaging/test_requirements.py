import configparser
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from scripts import run
from tests.messages import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DEPENDENCIES = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}
ANDROID = "{http://schemas.android.com/apk/res/android}"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="python-for-android is installed on Linux only")


@pytest.fixture
def spec():
    parser = configparser.ConfigParser()
    parser.read(ROOT / "buildozer.spec")
    return parser["app"]


def test_android_gets_every_dependency_and_theirs(spec):
    listed = set(map(canonicalize_name, spec["requirements"].split(",")))
    assert set(DEPENDENCIES) - listed == {"cv2-enumerate-cameras", "onnxruntime", "opencv-python", "wakepy"}
    for name in set(DEPENDENCIES) & listed - {"kivy"}:  # Kivy's recipe brings its own
        for needed in map(Requirement, metadata.requires(name) or []):
            if needed.marker is None or needed.marker.evaluate({"extra": "", "python_version": "3.14"}):
                assert canonicalize_name(needed.name) in listed, name


@on_linux
def test_the_build_is_pinned_to_the_release_that_these_tests_read(spec):
    import pythonforandroid

    assert spec["p4a.branch"] == f"v{pythonforandroid.__version__}"


@on_linux
def test_only_pure_python_is_left_to_the_build_machines_pip(spec, tmp_path):
    """That pip would pack its own processor's code, or refuse Android's."""
    script = """if True:
        import sys
        from pythonforandroid import bootstrap, build, graph
        context = build.Context()
        context.setup_dirs(sys.argv[1])
        context.local_recipes = sys.argv[2]
        sdl2 = bootstrap.Bootstrap.get_bootstrap("sdl2", context)
        print(*graph.get_recipe_order_and_bootstrap(context, sys.argv[3].split(","), sdl2)[1])
    """
    words = [tmp_path, ROOT / spec["p4a.local_recipes"], spec["requirements"]]
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True, check=True)
    without_recipe = set(done.stdout.split()) & set(spec["requirements"].split(","))
    assert "polib" in without_recipe
    for name in without_recipe:
        assert "Root-Is-Purelib: true" in metadata.distribution(name).read_text("WHEEL"), name


@on_linux
def test_the_manifest_keeps_back_a_key_finds_the_voice_and_asks_only_for_the_camera(spec):
    import jinja2

    template = "pythonforandroid/bootstraps/_sdl_common/build/templates/AndroidManifest.tmpl.xml"
    arguments = SimpleNamespace(
        permissions=[{"name": name} for name in spec["android.permissions"].split(",")],
        wakelock=spec.getboolean("android.wakelock", False),
        min_sdk_version=int(spec["android.minapi"]),
        extra_manifest_xml=(ROOT / spec["android.extra_manifest_xml"]).read_text(),
        extra_manifest_application_arguments=(ROOT / spec["android.extra_manifest_application_arguments"]).read_text(),
    )
    source = metadata.distribution("python-for-android").locate_file(template).read_text()
    manifest = ElementTree.fromstring(jinja2.Template(source).render(args=arguments))
    assert manifest.find("application").get(f"{ANDROID}enableOnBackInvokedCallback") == "false"
    assert manifest.find("queries/intent/action").get(f"{ANDROID}name") == "android.intent.action.TTS_SERVICE"
    assert [each.get(f"{ANDROID}name") for each in manifest.iter("uses-permission")] == ["CAMERA"]


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("linux", "armv7l", False),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", False),
    ],
)
def test_onnxruntime_is_required_only_where_it_has_wheels(system, machine, wanted):
    assert DEPENDENCIES["onnxruntime"].marker.evaluate({"sys_platform": system, "platform_machine": machine}) == wanted


@pytest.mark.parametrize("minor", range(8, 17))
def test_the_script_and_the_package_agree_on_python(minor):
    complaint = run.wrong_python((3, minor), "linux")
    if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"]):
        assert complaint is None
    else:
        assert f"needs Python 3.11 to 3.14, and this is 3.{minor}." in complaint


def test_on_a_mac_the_script_refuses_a_python_for_which_a_wheel_is_missing():
    assert run.wrong_python((3, 13), "darwin") is None
    assert "needs Python 3.11 to 3.13, and this is 3.14." in run.wrong_python((3, 14), "darwin")


def test_the_script_explains_itself_on_python_3_9():
    old = shutil.which("python3.9")
    if old is None or subprocess.run([old, "-c", ""], capture_output=True).returncode:
        pytest.skip("Python 3.9 is not installed")
    done = subprocess.run([old, ROOT / "scripts/run.py", "okto"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "this is 3.9" in done.stderr) == (1, 1, True)
