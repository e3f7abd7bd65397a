import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_findings_page_is_what_its_script_writes(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "findings", tmp_path], check=True)
    written, kept = (
        (folder / "findings.md").read_text(encoding="utf-8") for folder in (tmp_path, ROOT / "docs")
    )
    assert written == kept, "the rules have changed: run `python scripts/findings`"
    assert all((ROOT / "docs/images" / plot.name).exists() for plot in tmp_path.glob("images/*"))
