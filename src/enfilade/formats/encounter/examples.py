"""The encounters that come with the package."""

from pathlib import Path

from enfilade.core.rulebook import read_data

_FOLDER = Path(__file__).parents[2] / "encounters"


def example_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_FOLDER.glob("*.toml"))}


def examples() -> list[dict[str, str]]:
    """The name, ruleset and description of each bundled encounter."""
    documents = {name: read_data(path) for name, path in example_paths().items()}
    return [
        {"name": name, "ruleset": document["ruleset"], "description": document["description"]}
        for name, document in documents.items()
    ]
