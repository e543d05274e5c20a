"""What comes before a build: checking that it can start, and asking Lake for the workspace."""

from contextlib import suppress

from tracker.errors import InputError
from tracker.files import decode
from tracker.lean.inputs import Inputs
from tracker.lean.lake.answers import store_settings
from tracker.lean.lake.lakefile import parse_lakefile
from tracker.lean.lake.layout import Layout
from tracker.lean.lake.run import Lake, LakeError
from tracker.store.cache import Cache

# Any Mathlib build has one of these; a cache fetched for some modules only need not have `Mathlib.olean`.
_MATHLIB_PROBES = ("lib/lean/Mathlib/Init.olean", "lib/lean/Mathlib/Init.trace")


def open_lake(layout: Layout) -> Lake:
    if not layout.lakefile:
        raise InputError(
            f"{layout.lean_root}: no lakefile to build with; run `lake init` there,"
            " or set `lean_root` in obligations/config.toml"
        )
    return Lake(layout.lean_root)


def load_workspace(lake: Lake, layout: Layout, cache: Cache) -> None:
    """Lake then checks out the dependencies that the manifest names, so that the build changes no input."""
    with suppress(LakeError):  # the build will say it again
        _ = lake.environment
        if content := layout.settings.get("lakefile.lean"):
            settings = parse_lakefile(lake.settings(), f"{layout.lakefile}, as TOML in lakefile.toml")
            store_settings(cache, decode(content, layout.lakefile), settings)


def require_built_mathlib(inputs: Inputs) -> None:
    layout = inputs.layout
    folder = inputs.packages.get("mathlib")
    required = next((it for it in layout.config.require if it.name == "mathlib"), None)
    if folder is None and required and required.path != "":
        folder = layout.lean_root / (required.path or ".lake/packages/mathlib")
    if folder and not any((folder / ".lake/build" / probe).is_file() for probe in _MATHLIB_PROBES):
        raise InputError(
            f"{layout.lakefile}: Mathlib is required but not built; run `lake exe cache get` first,"
            " or pass --build-deps to compile it, which takes hours"
        )
