"""The parts of a Foundry VTT scene that matter here, in every shape from v0.7 to v14."""

from typing import Annotated, Any

import msgspec

from enfilade.formats.maps.drawn import Number, Positive

GridType = Annotated[int, msgspec.Meta(ge=0, le=5)]


class Grid(msgspec.Struct):
    type: GridType = 1
    size: Positive = 100
    distance: Number | None = None
    units: str | None = None


class Background(msgspec.Struct, rename="camel"):
    src: str | None = None
    offset_x: Number | None = None
    offset_y: Number | None = None


class Level(msgspec.Struct):
    id: str = msgspec.field(name="_id", default="")
    name: str = ""
    background: Background | None = None
    elevation: Any = None


class Wall(msgspec.Struct):
    c: tuple[Number, Number, Number, Number]
    move: int | None = None
    sense: int | None = None
    sight: int | None = None
    door: int | None = None
    ds: int | None = None
    dir: int | None = None
    levels: list[str] | None = None
    flags: Any = None


class Token(msgspec.Struct):
    x: Number
    y: Number
    name: str | None = None
    width: Number | None = None
    height: Number | None = None
    elevation: Number | None = None
    disposition: int | None = None
    hidden: bool | None = None
    level: str | None = None
    # Conditions are in `effects` and `overlayEffect` until v11, and then in the actor's `delta`.
    effects: Any = None
    overlay_effect: Any = msgspec.field(name="overlayEffect", default=None)
    delta: Any = None

    @property
    def has_conditions(self) -> bool:
        of_actor = isinstance(self.delta, dict) and self.delta.get("effects")
        return bool(self.effects or self.overlay_effect or of_actor)


class Scene(msgspec.Struct, rename="camel"):
    width: Positive = 4000
    height: Positive = 3000
    name: str | None = None
    padding: Annotated[float, msgspec.Meta(ge=0, le=10)] | None = None
    walls: list[Wall] | None = None
    tokens: list[Token] | None = None
    flags: dict[str, Any] | None = None
    # Until v9 `grid` is a number of pixels, and the rest of the grid has keys of its own.
    grid: Grid | Positive = 100
    grid_type: GridType = 1
    grid_distance: Number | None = None
    grid_units: str | None = None
    img: str | None = None
    # From v10 to v13 the picture and its shift are in `background`.
    background: Background | None = None
    shift_x: Number | None = None
    shift_y: Number | None = None
    # From v14 each level has a picture.
    levels: list[Level] | None = None
    initial_level: str | None = None
    weather: Any = None
    # From v12 the darkness is in `environment`.
    darkness: Any = None
    environment: Any = None

    @property
    def is_dim(self) -> bool:
        inside = self.environment if isinstance(self.environment, dict) else {}
        return bool(inside.get("darknessLevel") or self.darkness)

    @property
    def whole_grid(self) -> Grid:
        if isinstance(self.grid, Grid):
            return self.grid
        return Grid(self.grid_type, self.grid, self.grid_distance, self.grid_units)

    @property
    def has_legacy_hexes(self) -> bool:
        core = (self.flags or {}).get("core")
        flagged = isinstance(core, dict) and bool(core.get("legacyHex"))
        return flagged or not isinstance(self.grid, Grid)

    @property
    def shift(self) -> tuple[float, float]:
        background = self.background or Background()
        return background.offset_x or self.shift_x or 0, background.offset_y or self.shift_y or 0
