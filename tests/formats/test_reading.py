import codecs
from pathlib import Path

import pytest

from enfilade.core.errors import InputError
from enfilade.formats.reading import decode, inside, parse_json, parse_toml, read_bytes

CLEAN = 'name = "Zoë O’Rourke"\nside = "blue"\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(CLEAN.replace("\n", line_end).encode(encoding), "f") == CLEAN


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n", "a PNG picture"),
        (b"abc\0\0\0def\0\0", "binary data"),
        (codecs.BOM_UTF16_LE + b"a\0b", "not UTF-16"),
        ("é ë\n".encode() + "é".encode("cp1252"), "line 2: this line is not UTF-8"),
    ],
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "f")


def test_reading_stops_at_the_limit(tmp_path):
    file = tmp_path / "f"
    file.write_bytes(b"x" * 10)
    assert read_bytes(file, 10) == b"x" * 10
    with pytest.raises(InputError, match="larger than the limit"):
        read_bytes(file, 9)


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_an_endless_stream_is_refused():
    with pytest.raises(InputError, match="limit of 5 MB"):
        read_bytes(Path("/dev/zero"), 5_000_000)


@pytest.mark.parametrize(
    ("name", "message"), [("gone", "no such file"), (".", "a folder"), ("a\0b", "file name")]
)
def test_what_is_not_a_file_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_bytes(tmp_path / name, 10)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a = “Ada”  # it’s “her”", "Ada"),
        ("a = [“O’Rourke”, ‘D’Arcy’]", ["O’Rourke", "D’Arcy"]),
        ("a = “Zoë “Ace””", "Zoë “Ace”"),
        (r"a = “Zoë \“Ace\””", 'Zoë "Ace"'),
        ('a = "Zoë “Ace”, – x"', "Zoë “Ace”, – x"),
        ("a\u00a0=\u00a0{ b = −2 }", {"b": -2}),
        ('a = """\n“b”\n"""', "“b”\n"),
    ],
)
def test_a_word_processors_typography_is_read_as_meant(text, value):
    assert parse_toml(text, "f") == {"a": value}


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("b = Ada", "go in quotes"),
        ("b = 45 ft", "go in quotes"),
        ("b = 1,5", "with a point"),
        ("b = True", "lower case"),
        ("a = 2", "given twice"),
        ("b = “Ada", "straight quotes"),
        ('b = "Ada”', "straight quotes"),
        (r'b = "maps\yard.png"', "backslash"),
    ],
)
def test_a_toml_error_shows_its_line_and_a_way_out(line, hint):
    with pytest.raises(InputError) as caught:
        parse_toml(f"a = 1\n{line}\nc = 3\n", "f.toml")
    message = str(caught.value)
    assert message.startswith("f.toml, line 2: ")
    assert hint in message
    assert message.endswith(line)


NESTINGS = {
    "arrays": lambda n: parse_toml("a = " + "[" * n + "]" * n, "f"),
    "inline tables": lambda n: parse_toml("a = " + "{a = " * n + "1" + "}" * n, "f"),
    "dotted key": lambda n: parse_toml("a." * n + "a = 1", "f"),
    "quoted header": lambda n: parse_toml("[" + '"a" . ' * (n - 1) + "a]", "f"),
    "json": lambda n: parse_json('{"a":' + "[" * n + "]" * n + "}", "f"),
}


@pytest.mark.parametrize("parse", NESTINGS.values(), ids=NESTINGS)
def test_nesting_stops_at_fifty(parse):
    assert "a" in parse(50)
    for depth in (51, 100_000):
        with pytest.raises(InputError, match="limit of 50 levels"):
            parse(depth)


def test_dots_and_brackets_in_text_are_not_nesting():
    noise = "a.[" * 200 + "." * 200
    assert parse_toml(f"a = '{noise}' # {noise}", "f") == {"a": noise}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a": 1\n"b": 2}', 'line 3: expecting .,. delimiter\n    "b": 2}'),
        ('{"a": "bc', "cut off"),
        ('{"a": [1,', "cut off"),
        (" ", "empty"),
        ("9" * 5000, "too many digits"),
    ],
)
def test_json_errors(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text, "f")


@pytest.mark.parametrize(
    "relative",
    ["../x.png", "a/../../x.png", "..\\x.png", "/x.png", "C:\\x.png", "", "a\0", "out/x"],
)
def test_a_path_never_leaves_its_folder(tmp_path, relative):
    folder = tmp_path / "maps"
    folder.mkdir()
    (folder / "out").symlink_to(tmp_path)
    with pytest.raises(InputError, match="not inside"):
        inside(folder, relative)


def test_a_path_may_go_down(tmp_path):
    assert inside(tmp_path, "art\\yard.png") == tmp_path.resolve() / "art" / "yard.png"
