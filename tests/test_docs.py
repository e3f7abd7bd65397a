"""The examples in the README and the docs run, and print what they show."""

import doctest
import io
import re
import shlex
from pathlib import Path

import pytest

import enfilade

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
PROMPT = re.compile(r"^\w+> (.*\n)", re.M)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def transcripts():
    for page in PAGES:
        for block in blocks(page, "console"):
            for command, shown in re.findall(r"^\$ enfilade (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                yield pytest.param(command, shown, id=f"{page.name}: {command}")


@pytest.mark.parametrize(("command", "shown"), list(transcripts()))
def test_a_transcript_is_what_the_command_prints(cli, monkeypatch, command, shown):
    typed = re.findall(PROMPT, shown)
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(typed)))
    shown = re.sub(PROMPT, "", shown)
    ran = cli(*shlex.split(command))
    printed = "".join(f"{line.rstrip()}\n" for line in ran.out.splitlines())
    # A line that is only "…" stands for any lines.
    parts = re.split(r"^…\n", shown.rstrip("\n") + "\n", flags=re.M)
    assert ran.code == 0
    assert re.fullmatch("(?:.*\n)*?".join(map(re.escape, parts)), printed), printed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner().run(test)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_encounter_in_the_manual_loads_with_its_house_rules(tmp_path):
    fight, *_, house = blocks(ROOT / "docs/encounters.md", "toml")
    (tmp_path / "house.toml").write_text(house, "utf-8")
    (tmp_path / "fight.toml").write_text(f'include = ["house.toml"]\n{fight}', "utf-8")
    overridden = [
        rule.id
        for rule in enfilade.rules(enfilade.load(tmp_path / "fight.toml"))
        if rule.overridden
    ]
    assert overridden == ["victory.precise", "victory.get-down"]


def test_the_guards_and_the_roster_in_the_manual_make_a_second_fight(tmp_path):
    fight, guards, following, _ = blocks(ROOT / "docs/encounters.md", "toml")
    enfilade.export_fighters(enfilade.loads(fight), tmp_path / "party.toml", side="blue")
    second = enfilade.loads(following + guards, folder=tmp_path)
    assert second.names == ("Ada", "Guard 1", "Guard 2", "Guard 3")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    paths = (page.relative_to(ROOT).as_posix() for page in PAGES[1:])
    assert [path for path in paths if f"]({path})" not in readme] == []


def test_the_library_page_names_every_export():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    functions = [name for name in enfilade.__all__ if name.islower()]
    assert [name for name in functions if f"`{name}" not in page] == []


def test_every_export_can_be_had_under_its_own_name():
    assert [getattr(enfilade, name).__name__ for name in enfilade.__all__] == enfilade.__all__


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_docs_name_only_what_is_exported(page):
    named = set(re.findall(r"`enfilade\.([A-Za-z]\w*)[`(]", page.read_text("utf-8")))
    assert named - {*enfilade.__all__, "kit", "rulesets", "env"} == set()
