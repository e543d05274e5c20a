"""Every known way to look proved without being so, against real Lean."""

import json
import shutil

import pytest

from tests.support import DATA, Folder

EXPECTED = json.loads((DATA / "traps/expected.json").read_text(encoding="utf-8"))
CAVEATS = json.loads((DATA / "traps/caveats.json").read_text(encoding="utf-8"))
UNCHECKED = {
    (it["module"], it["name"]) for it in CAVEATS if it["caveat"] in ("unchecked", "unsafe", "absent")
}


def by_key(folder):
    return {(row["module"], row["name"]): row for row in folder.decls()}


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    """The project after `build --all`, and its declarations as they stood after a plain `build`."""
    folder = Folder(shutil.copytree(DATA / "traps", tmp_path_factory.mktemp("built") / "traps"))
    folder.first_output = folder.run("build", code=1).stdout
    folder.after_default_targets = by_key(folder)
    folder.run("build", "--all", code=1)
    folder.rows = by_key(folder)
    return folder


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda it: f"{it['module']}:{it['name']}")
def test_trap(built, expected):
    key = expected["module"], expected["name"]
    wanted = {
        **expected,
        "evidence": "kernel",
        "status": "unchecked" if key in UNCHECKED else expected["status"],
    }
    assert {field: built.rows[key][field] for field in wanted} == wanted


def test_what_follows_exit_is_unchecked(built):
    assert built.rows["Traps.Exit", "after_exit"]["status"] == "unchecked"


def test_a_file_that_nothing_imports_is_not_proved_until_it_is_built(built):
    orphans = {
        name: row for (module, name), row in built.after_default_targets.items() if module == "Traps.Orphan"
    }
    assert orphans["orphan_sound"]["status"] == "unchecked"
    assert orphans["orphan_hole"]["status"] == "open"
    assert {row["evidence"] for row in orphans.values()} == {"source"}
    assert "Not built: Traps/Orphan.lean" in built.first_output


def test_extra_axioms_are_named(built):
    assert "Trust.oracle" in built.rows["Traps.Trust", "Trust.from_axiom"]["axioms"]
    assert "axiom Trust.native._native.native_decide" in built.run("show", "Trust.from_native").stdout


def test_show_draws_the_chain_to_the_hole(built):
    assert (
        "  via_constructor  conditional  Traps.lean:20\n"
        "  └─ Holes.Breached  conditional  Traps/Holes.lean:60\n"
        "     └─ Holes.threshold  open  Traps/Holes.lean:53\n"
    ) in built.run("show", "via_constructor").stdout


def test_a_rejected_module_is_a_problem_and_fails_a_recheck(built):
    assert [it["file"] for it in built.problems("replay-failed")] == ["Traps/Unchecked.lean"]
    built.run("build", "--recheck", code=1)
    assert by_key(built) == built.rows


def test_an_allowed_axiom_needs_no_rebuild(built):
    config = built.root / "obligations/config.toml"
    built.write({"obligations/config.toml": 'allowed_axioms = ["*._native.*", "sorry*"]'})
    statuses = built.statuses()
    config.unlink()
    assert statuses["Trust.from_native"] == "proved"
    assert statuses["Trust.from_axiom"] == "axiomatic"
    assert statuses["via_constructor"] == "conditional"


def test_source_evidence_proves_nothing(traps):
    rows = traps.decls()
    assert len(rows) >= len(EXPECTED)
    assert {row["evidence"] for row in rows} == {"source"}
    assert "proved" not in {row["status"] for row in rows}
