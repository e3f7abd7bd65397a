import tomllib

import openpyxl
import pytest

from enfilade import import_table, load


@pytest.fixture
def imported(tmp_path):
    """Import text, bytes or a workbook; give the file's section and the summary."""

    def run(content, kind="weapons", ruleset="victory", **options):
        source, output = tmp_path / "table", tmp_path / "out.toml"
        if isinstance(content, openpyxl.Workbook):
            content.save(source)
        else:
            source.write_bytes(content.encode() if isinstance(content, str) else content)
        summary = import_table(source, output, kind=kind, ruleset=ruleset, force=True, **options)
        load(output)
        return tomllib.loads(output.read_text("utf-8"))[kind], summary

    return run
