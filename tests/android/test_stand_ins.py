"""Each stand-in has the signatures of API 36, and every overload that pyjnius could choose between."""

import ast
import re
import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path

from tests.android.phone import CLASSES
from tests.programs import need

MADE_BY_THE_APP = {"Camera.CameraInfo", "Intent", "Rect", "SurfaceTexture", "TextToSpeech"}
# The stubs give a Java int, long, short and byte all as `int` where they are returned.
AS_RETURNED = {"boolean": "bool", "String": "str", "void": "None", "long": "int", "double": "float"}
MEMBER = re.compile(
    r"  public (?P<modifiers>(?:static |final |abstract )*)"
    r"(?:(?P<type>[^\s(]+) )?(?P<name>[\w.$]+)(?:\((?P<parameters>.*)\))?.*;"
)


@cache
def stub_module(package):
    path = package.replace("android", "android-stubs", 1).replace(".", "/") + "/__init__.pyi"
    return ast.parse(metadata.distribution("chaquopy-stubs-android").locate_file(path).read_text(encoding="utf-8"))


def stub_class(java_name):
    package, _, name = java_name.rpartition(".")
    scope = stub_module(package)
    for part in name.split("$"):
        (scope,) = [node for node in scope.body if isinstance(node, ast.ClassDef) and node.name == part]
    return scope


def simple(java_type):
    """`java.util.List<a.B$C>` as `List`, and `a.B$C[]` as `C[]`."""
    return re.split(r"[.$]", re.sub("<.*>", "", java_type))[-1]


def stub_type(annotation):
    """The Java type behind a stub's annotation, in the form of `simple`."""
    text = ast.unparse(annotation).removesuffix(" | None")
    if wrapped := re.fullmatch(r"typing\.ClassVar\[(.*)\]", text):
        text = wrapped[1]
    if array := re.fullmatch(r"java\.chaquopy\.JavaArray(?:J(\w+)|\[(.*)\])", text):
        return (array[1].lower() if array[1] else simple(array[2])) + "[]"
    if primitive := re.search(r"java\.j(\w+)", text):
        return primitive[1]
    return simple(re.sub(r"\[.*\]", "", text.split(" | ")[-1]))


def stub_members(java_name):
    """Each as (name, is static, parameter types or None for a field, result)."""
    for node in stub_class(java_name).body:
        if isinstance(node, ast.AnnAssign):
            yield node.target.id, "ClassVar" in ast.unparse(node.annotation), None, stub_type(node.annotation)
        elif isinstance(node, ast.FunctionDef):
            static = "staticmethod" in map(ast.unparse, node.decorator_list)
            parameters = tuple(stub_type(each.annotation) for each in node.args.posonlyargs if each.annotation)
            yield node.name, static, parameters, stub_type(node.returns)


def stand_in_members(classes):
    """The public members of each compiled stand-in, in the form of `stub_members`."""
    listing = subprocess.check_output([need("javap"), "-public", *Path(classes, "android").rglob("*.class")], text=True)
    for java_name, body in re.findall(r"(?:class|interface) ([\w.$]+).*\{\n((?:  .*\n)*)\}", listing):
        members = set()
        for member in map(MEMBER.fullmatch, body.splitlines()):
            is_constructor = member["type"] is None
            if is_constructor and java_name.rpartition(".")[2].replace("$", ".") not in MADE_BY_THE_APP:
                continue
            listed = member["parameters"]
            parameters = None if listed is None else tuple(simple(each) for each in listed.split(", ") if each)
            result = simple(member["type"] or "void")
            name = "__init__" if is_constructor else member["name"]
            members.add((name, "static" in member["modifiers"], parameters, AS_RETURNED.get(result, result)))
        yield java_name, members


def call_shape(member):
    name, _static, parameters, _result = member
    return name, None if parameters is None else len(parameters)


def test_the_stand_ins_match_api_36(with_java):
    assert metadata.version("chaquopy-stubs-android").startswith("36.")
    stand_ins = dict(stand_in_members(with_java[CLASSES]))
    assert len(stand_ins["android.content.Intent"]) > 30
    for java_name, members in stand_ins.items():
        shapes = set(map(call_shape, members))
        assert members == {member for member in stub_members(java_name) if call_shape(member) in shapes}, java_name
