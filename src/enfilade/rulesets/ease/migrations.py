"""What brings this game's earlier saves up to date."""

from enfilade.kit import Saved


def _moves_are_the_kits(saved: Saved) -> None:
    for name in ("Leg", "AtStop"):
        for record in saved.records(f"ease.{name}"):
            record["$"] = name


MIGRATIONS = (_moves_are_the_kits,)
