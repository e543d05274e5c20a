"""The scanner against the `.ilean` files of Lean's own library."""

import pytest

from benchmarks.scanner_accuracy import measure_declarations, measure_references, toolchain
from tracker.lean.source.index import SourceIndex
from tracker.store.cache import Cache

pytestmark = pytest.mark.usefixtures("lean")


def test_declarations_of_init_and_std_are_found_and_none_invented():
    library = toolchain("Init", "Std")
    missed, invented = measure_declarations(library, SourceIndex(list(library.files()), Cache(None)))
    assert missed.total > 40_000
    assert len(missed.wrong) <= 1, missed.wrong[:20]
    assert not invented.wrong, invented.wrong[:20]


def test_references_agree_with_lean():
    library = toolchain("Std/Sat", "Std/Tactic")
    shares = measure_references(library, SourceIndex(list(library.files()), Cache(None)))
    assert shares["references missed"].total > 3000
    assert shares["references missed"].wrong_percent < 10
    assert shares["references unreached"].wrong_percent < 10
