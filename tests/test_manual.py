"""The manual leads only to what a reader of this repository has."""

import re

import pytest

from tests.messages import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = (page.parent / name).resolve() if name else page
        assert target.exists() and target.is_relative_to(ROOT), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@each_page
def test_every_file_and_module_that_is_named_exists(page):
    text = page.read_text(encoding="utf-8")
    assert "../shared" not in text
    tops = r"(?:\.ci|benchmarks|calibration|companion|models|okto|scripts|tests|vision)"
    for path in re.findall(rf"`({tops}/[\w./-]+)[` ]", text):
        assert (ROOT / path).exists(), path
    for module in re.findall(rf"python -m ({tops}\.[\w.]+)", text):
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module
