"""Encounters, scripts and names as people really write them, through the commands."""

import re
import unicodedata

import pytest

from enfilade.formats.writing import to_toml

SCRIPT = '# Zoë’s turn\nZoë: precise O’Rourke mod=1 why="a good, clear shot"\nundo\nredo\n'


def encounter_text(first, second, side="red", weapon="gun"):
    fighters = [
        {"name": first, "side": "blue", "at": [0, 0], "weapon": weapon, "stats": {"wits": 9}},
        {"name": second, "side": side, "at": [9, 0], "weapon": weapon, "stats": {"wits": 1}},
    ]
    walls = [{"from": [4, 3], "to": [4, 5]}]
    weapons = {weapon: {"like": "rifle"}}
    document = {"name": second, "ruleset": "victory", "weapons": weapons, "map": {"walls": walls}}
    return to_toml(document | {"fighters": fighters})


def curled(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text)


def shouted(text):
    """Upper case for all but what is shown as it was typed."""
    kept = r'("Zoë"|"O’Rourke"|"blue"|"red"|gun|"a good, clear shot")'
    return "".join(part if i % 2 else part.upper() for i, part in enumerate(re.split(kept, text)))


SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "curly quotes": lambda text: curled(text).encode(),
    "upper case": lambda text: shouted(text).encode(),
}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_any_way_of_saving_plays_the_same_fight(cli, tmp_path, save):
    def played(encode):
        (tmp_path / "fight.toml").write_bytes(encode(encounter_text("Zoë", "O’Rourke")))
        (tmp_path / "turns.txt").write_bytes(encode(SCRIPT))
        return cli("play", "fight.toml", "--script", "turns.txt", "--seed", 1, "--json").json

    clean = played(str.encode)
    assert clean["turns"] == ["Zoë"]
    assert played(save) == clean


ACE = 'Zoë "Ace"'
ACE_IN_PARTS = unicodedata.normalize("NFD", ACE)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O’Rourke", "o'rourke"),
        ("D'Arcy", "D’ARCY"),
        (ACE, '"' + ACE_IN_PARTS.replace('"', '\\"') + '"'),
        (ACE_IN_PARTS, '"Zoë \\"Ace\\""'),
        (ACE, '"Zoë “Ace”"'),
        ("Zoë “Ace”", '"Zoë “Ace”"'),
        ("Sgt. Rock", '"sgt. rock"'),
    ],
)
def test_a_name_is_targeted_saved_and_shown_unchanged(cli, tmp_path, name, typed):
    (tmp_path / "fight.toml").write_text(encounter_text("Ada", name), "utf-8")
    (tmp_path / "turns.txt").write_text(f"Ada: precise {typed} mod=-20\n{typed}: pass\n", "utf-8")
    assert list(cli("odds", "fight.toml", f"Ada: precise {typed}", "--json").json["targets"]) == [
        name
    ]
    played = cli("play", "fight.toml", "--script", "turns.txt", "--save", "game", "--json")
    assert played.json["turns"] == ["Ada", name]
    assert list(cli("show", "game", "--json").json["fighters"]) == ["Ada", name]
    assert name in cli("show", "game").out
    assert name in cli("log", "game").out
    moved = cli("show", "fight.toml", "--set", f"fighters.{typed}.at=[3,0]", "--json")
    assert moved.json["fighters"][name]["at"] == [3, 0]


MARKUP = "[/b][red]:smile:"
TRICKY = f"{MARKUP}\x1b]0;x\x07\x9b2J\u202e"
COMMANDS = [
    ["check"],
    ["show"],
    ["show", "--as", "blue"],
    ["odds", f'Ada: precise "{TRICKY}"'],
    ["odds", "Ada: precise nobody"],
    ["measure", "Ada", TRICKY],
    ["play", "--auto", "--seed", "1"],
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_control_codes_and_markup_stay_text(cli, tmp_path, command):
    text = encounter_text("Ada", TRICKY, side=TRICKY, weapon=TRICKY)
    (tmp_path / "fight.toml").write_text(text, "utf-8")
    ran = cli(command[0], "fight.toml", *command[1:])
    assert ran.code == (2 if "nobody" in command[-1] else 0), ran.err
    assert MARKUP in ran.out + ran.err
    assert not re.search("[\x1b\x07\x9b\u202e]", ran.out + ran.err)


def test_control_codes_stay_text_in_a_saved_games_story(cli, tmp_path):
    (tmp_path / "fight.toml").write_text(encounter_text("Ada", TRICKY), "utf-8")
    cli("play", "fight.toml", "--auto", "--seed", 1, "--save", "game")
    story = cli("log", "game").out
    assert MARKUP + "\\x1b]0;x\\x07\\x9b2J\\u202e" in story
    assert "\x1b" not in story
