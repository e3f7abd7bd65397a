"""Each stated limit, in a real process with 1 GB of memory: refused past it, working up to it."""

import base64
import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from enfilade.formats.writing import to_toml

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
MB = 1_000_000
# The limit on processor time turns a hang into a failure. It is not a measure of speed.
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from enfilade.cli.main import main
main()
"""
SHOT = ["odds", "FILE", "Ada: precise Bo"]
IMPORT_MAP = ["import", "map", "FILE", "-o", "out.toml"]
IMPORT_TABLE = ["import", "table", "FILE", "-o", "out.toml", "--ruleset=victory", "--as=fighters"]


def duel(extras=0, **sections):
    fighters = [
        {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "rifle"},
        {"name": "Bo", "side": "red", "at": [9, 0]},
        *({"name": f"F{n}", "side": "red", "at": [n, 50]} for n in range(extras)),
    ]
    return to_toml({"ruleset": "victory", "fighters": fighters, **sections}).encode()


def posts(count):
    return [((n % 250, 5 + n // 250), (n % 250 + 0.5, 5 + n // 250)) for n in range(count)]


def uvtt(walls=1, **keys):
    lines = [[{"x": x, "y": y} for x, y in ends] for ends in posts(walls)]
    resolution = {"map_size": {"x": 300, "y": 300}}
    return json.dumps({"resolution": resolution, "line_of_sight": lines, **keys}).encode()


def large_map(size):
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, "PNG")
    image = base64.b64encode(file.getvalue().ljust(size * 3 // 4 - 1000, b"\0"))
    return uvtt(image="@").replace(b"@", image).ljust(size)


def roster(count, notes=b""):
    return b"name,side,notes\n" + b"".join(b"F%d,red,%b\r\n" % (n, notes) for n in range(count))


def large_table(size):
    notes = b",".join([b"x" * (size // 2000 - 10)] * 4)
    return roster(500, notes).replace(b"notes", "Zoë’s,b,c,d".encode(), 1).ljust(size, b"\n")


# The command, the file at a given size, the limit, and how the refusal words it.
LIMITS = {
    "encounter size": (SHOT, lambda n: (duel() + b"#").ljust(n), 5 * MB, "5 MB"),
    "map size": (IMPORT_MAP, large_map, 200 * MB, "200 MB"),
    "table size": (IMPORT_TABLE, large_table, 200 * MB, "200 MB"),
    "fighters": (SHOT, lambda n: duel(n - 2), 500, "500"),
    "imported fighters": (IMPORT_TABLE, roster, 500, "500"),
    "walls": (
        SHOT,
        lambda n: duel(map={"walls": [{"from": a, "to": b} for a, b in posts(n)]}),
        50_000,
        "50,000",
    ),
    "imported walls": (IMPORT_MAP, uvtt, 50_000, "50,000"),
    "dice": (SHOT, lambda n: duel(weapons={"rifle": {"dice": n}}), 100, "100"),
    "length": (SHOT, lambda n: duel(weapons={"rifle": {"range": [9, n]}}), 1_000_000, "1,000 km"),
    "nesting": (IMPORT_MAP, lambda n: uvtt(x="@").replace(b'"@"', b"[" * n + b"]" * n), 50, "50"),
}


@pytest.fixture
def capped(tmp_path):
    def run(command, content):
        (tmp_path / "FILE").write_bytes(content)
        return subprocess.run(
            [sys.executable, "-c", CAPPED, *command], cwd=tmp_path, capture_output=True, text=True
        )

    yield run
    # pytest keeps its last folders, and these files are large.
    for path in tmp_path.iterdir():
        path.unlink()


@pytest.mark.parametrize("name", LIMITS)
def test_at_a_limit_it_works_and_past_it_is_refused(capped, tmp_path, name):
    command, make, limit, words = LIMITS[name]
    refused = capped(command, make(limit + 1))
    assert refused.returncode == 2, refused.stderr[-2000:]
    assert words in refused.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["FILE"]
    allowed = capped(command, make(limit))
    assert allowed.returncode == 0, allowed.stderr[-2000:]


def numbered(template, count):
    return b'ruleset = "victory"\n' + b"".join(template % n for n in range(count))


# Small enough to be read, and shaped to cost far more than their size.
COSTLY = {
    "one long dotted key": (SHOT, lambda: b"a." * (2 * MB) + b"a = 1"),
    "many dotted keys": (SHOT, lambda: numbered(b"k%d" + b".a" * 45 + b" = 1\n", 45_000)),
    "open brackets": (SHOT, lambda: b"a = " + b"[" * (4 * MB)),
    "open curly quotes": (SHOT, lambda: ("a = " + "“x" * MB).encode()),
    "thousands of near misses": (SHOT, lambda: numbered(b'weapons.w%d.like = "w"\n', 20_000)),
    "a map of empty lists": (IMPORT_MAP, lambda: b"[" + b"[]," * (20 * MB) + b"[]]"),
    "a row of commas": (IMPORT_TABLE, lambda: b"name" + b"," * (50 * MB)),
    "endless rows": (IMPORT_TABLE, lambda: b"name\n" + b"a\n" * (20 * MB)),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_shape_is_refused(capped, name):
    command, make = COSTLY[name]
    refused = capped(command, make())
    assert refused.returncode == 2, refused.stderr[-2000:]
    assert len(refused.stderr) < 10_000
