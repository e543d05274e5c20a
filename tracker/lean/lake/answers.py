"""What `build` learnt from Lake about where things are, kept for the commands that run nothing."""

from msgspec import Struct

from tracker.files import code_digest, digest
from tracker.lean.lake.lakefile import Lakefile
from tracker.store.cache import Cache

_SETTINGS, _WATCHED = "lake-settings", "lake-watched"


class Watched(Struct):
    """Inputs of the build that neither the lakefile nor the manifest shows. Paths are from the Lean root."""

    source_folders: list[str] = []  # of dependencies, outside their packages' folders
    included: dict[str, list[str]] = {}  # by module of the project, the files that `include_str` reads
    included_by_dependencies: dict[str, list[str]] = {}  # the same, by source file


def stored_settings(cache: Cache, lakefile_text: str) -> Lakefile | None:
    """The settings as Lake worked them out from this very text."""
    return cache.get(_SETTINGS, "", digest(code_digest(), lakefile_text), Lakefile)


def store_settings(cache: Cache, lakefile_text: str, settings: Lakefile) -> None:
    cache.put(_SETTINGS, "", digest(code_digest(), lakefile_text), settings)


def stored_watched(cache: Cache) -> Watched:
    """Evidence is stamped with what these files hold, so a list that is lost or old proves nothing."""
    return cache.get(_WATCHED, "", code_digest(), Watched) or Watched()


def store_watched(cache: Cache, watched: Watched) -> None:
    cache.put(_WATCHED, "", code_digest(), watched)
