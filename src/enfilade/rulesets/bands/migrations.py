"""What brings earlier saves up to date. Only ever add to the end of `MIGRATIONS`."""

from enfilade.kit import Saved


def _stir_each_fighter(saved: Saved) -> None:
    """The scene used to list those whose targeting had to be looked at again."""
    if saved.scene.pop("stirred", None) is not None:
        for fighter in saved.fighters:
            fighter["stirred"] = True


MIGRATIONS = (_stir_each_fighter,)
