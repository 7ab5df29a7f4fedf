"""The pages name only what exists, and the reference names all of it."""

import re
import runpy
from importlib.metadata import distribution
from pathlib import Path

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

import spacy_oposum

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
GUIDES = [ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def section(heading):
    return REFERENCE.split(f"# {heading}\n")[1].split("\n#")[0]


def flags(command):
    names = (name for flag in command.params for name in (*flag.opts, *flag.secondary_opts))
    return {name for name in names if name.startswith("--")}


@pytest.mark.parametrize("page", PAGES + GUIDES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@each_page
def test_examples_use_commands_and_flags_that_exist(page, commands):
    for line in re.findall(r"(?:^|`)spacy-oposum ([a-z][^`#\n]*)", page.read_text("utf-8"), re.M):
        words = tuple(line.split())
        command = commands.get(words[:1]) or commands[words[:2]]
        used = set(re.findall(r"--[\w.-]+", line))
        assert {flag for flag in used if "." not in flag} <= flags(command), line  # or an override


def test_the_readme_lists_every_page_and_there_are_at_most_ten():
    assert len(PAGES[1:]) <= 10
    assert all(f"](docs/{page.name})" in prose(PAGES[0]) for page in PAGES[1:])


def test_messages_and_comments_name_pages_that_exist():
    patterns = ["spacy_oposum/**/*.py", "spacy_oposum/**/*.md", "benchmarks/*.py", "configs/*"]
    for path in (path for pattern in [*patterns, "project.yml"] for path in ROOT.glob(pattern)):
        for page in re.findall(r"docs/\w+\.md", path.read_text("utf-8")):
            assert (ROOT / page).exists(), f"{path} names {page}"


def test_the_reference_is_current():
    generated = runpy.run_path(str(ROOT / "docs/generate_reference.py"))["reference_page"]()
    assert generated == REFERENCE, "Run `python docs/generate_reference.py`."


def test_the_reference_has_every_command_and_flag(commands):
    for words, command in commands.items():
        text = section(f"`spacy-oposum {' '.join(words)}`")
        text += section("Reading flags") if "#reading-flags" in text else ""
        assert all(f"`{flag}`" in text for flag in flags(command)), words


def test_the_reference_has_every_export_registered_name_and_setting():
    assert all(f"`spacy_oposum.{n}`" in REFERENCE for n in spacy_oposum.__all__ if n[0] != "_")
    for entry in distribution("spacy-oposum").entry_points:
        if entry.group != "console_scripts":
            assert section(f"`{entry.name}`").strip()
        if entry.group == "spacy_factories":
            entry.load()
            for setting in Language.get_factory_meta(entry.name).default_config:
                assert f"`{setting}`" in section(f"`{entry.name}`")


def test_the_reference_has_every_attribute():
    nlp = spacy.blank("en")
    for name in ("mate_aspects", "milnet_polarity", "opinion_summarizer", "opinion_spans"):
        nlp.add_pipe(name)
    spacy_oposum.load()  # which also has the points
    doc = Doc(nlp.vocab, ["word"])
    listed = set(re.findall(r"^\| `(\w+)\._\.(?:oposum_)?(\w+)`", section("Attributes"), re.M))
    ours = {
        (kind, name.removeprefix("oposum_"))
        for kind, owner in {"doc": doc, "span": Span(doc, 0, 1)}.items()
        for name in dir(owner._)
        if name.startswith("oposum_") or name == "opinions"
    }
    assert listed == ours
