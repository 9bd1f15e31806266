"""The manual leads nowhere that does not exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOLDERS = [path for path in ROOT.iterdir() if (path / "__init__.py").exists()] + [
    ROOT / name for name in ("deploy", "docs", "examples", "scripts", "templates", "tests", ".ci", ".github")
]
SOURCE_PATH = re.compile(rf"(?<![\w/.-])(?:{'|'.join(re.escape(folder.name) for folder in FOLDERS)})/[\w./-]*")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, start):
    name, _, anchor = link.partition("#")
    target = start.parent / name if name else start
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


@each_page
def test_source_paths_exist(page):
    """A placeholder, as in `guides/<slug>.html`, ends the part that is checked."""
    paths = SOURCE_PATH.findall(page.read_text())
    assert [path for path in paths if not (ROOT / path.rstrip(".")).exists()] == []


@each_page
def test_modules_to_run_exist(page):
    names = re.findall(r"python -m ((?:benchmarks|scripts)[\w.]*\w)", page.read_text())
    paths = [ROOT / name.replace(".", "/") for name in names]
    assert [path for path in paths if not (path.with_suffix(".py").exists() or (path / "__main__.py").exists())] == []


def test_the_source_points_to_pages_that_exist():
    files = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in folder.rglob("*"))]
    texts = [path.read_text(errors="replace") for path in files if path.is_file() and path.suffix != ".pyc"]
    links = {link for text in texts for link in re.findall(r"(?<![\w/])docs/[\w-]+\.md(?:#[\w-]+)?", text)}
    assert links
    assert [link for link in links if not leads_somewhere(link, ROOT / "README.md")] == []
