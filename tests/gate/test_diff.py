import json
import shutil

import pytest

from tests.gate.support import CONFIG, MISSION, Gated
from tracker.gate import baseline


@pytest.fixture(params=["commit", "saved"])
def since(request):
    """Gives what to compare a project with later."""
    return lambda project: project.commit() if request.param == "commit" else project.save()


def test_a_comment_or_a_move_is_no_change(sample, since):
    before = since(sample)
    sample.write({"P/A.lean": "-- sorry\n" + sample.text("P.lean"), "P.lean": "import P.A"})
    assert sample.changes(before) == {}
    assert sample.invoke("diff", before).stdout.startswith("No change since")


def test_a_definition_in_another_file_changes_a_statement(sample, since):
    sample.edit("P.lean", "def bound : Nat := 10", "import P.A").write({"P/A.lean": "def bound : Nat := 10"})
    before = since(sample)
    assert sample.edit("P/A.lean", "10", "99").changes(before) == {"changed": {"m/small": "`bound` changed"}}


def test_pointing_a_node_elsewhere_changes_its_statement(sample, since):
    before = since(sample)
    sample.edit(MISSION, '"below_limit"', '"nonzero"')
    assert "now names `nonzero`" in sample.changes(before)["changed"]["m/limit"]


def test_sources_alone_never_say_proved(sample, since):
    before = since(sample)
    assert sample.edit("P.lean", ":= sorry", ":= by omega").changes(before) == {"closed": {"step": ""}}


def test_deleting_a_hole_does_not_close_it(sample, since):
    before = since(sample.append("P.lean", "theorem aside : 1 = 1 := sorry\n"))
    sample.edit("P.lean", "theorem aside : 1 = 1 := sorry", "").edit(
        MISSION, '[nodes.later]\nrole = "companion"', ""
    )
    assert sample.changes(before) == {"removed": {"m/later": "was unstated", "aside": "had a hole"}}


def test_stating_a_node_makes_its_users_ready(sample, since):
    before = since(sample.edit(MISSION, 'lean = "step"', 'lean = "step"\nuses = ["later"]'))
    sample.append("P.lean", "theorem later : 1 = 1 := sorry\n").append(MISSION, 'lean = "later"\n')
    assert sample.changes(before) == {
        "holes": {"later": ""},
        "ready": {"m/step": "prove", "m/later": "prove"},
    }


def test_without_a_plan_a_weakened_statement_is_seen_as_its_hole_closes(sample, since):
    shutil.rmtree(sample.root / "obligations")
    before = since(sample)
    changes = sample.edit("P.lean", "n ≤ n + 1 := sorry", "n ≤ n := by omega").changes(before)
    assert changes == {"closed": {"step": ""}, "changed": {"project/step": "its own text changed"}}


def test_without_a_plan_a_commit_shows_finished_declarations_too(sample):
    shutil.rmtree(sample.root / "obligations")
    sample.commit()
    sample.edit("P.lean", "Small 3", "Small 2").edit("P.lean", "limit := by omega", "limit := sorry")
    changes = sample.changes("HEAD")
    assert list(changes["changed"]) == ["project/three_small"]
    assert changes["regressed"] == {"project/below_limit": "no hole → open: `below_limit` has a hole"}


def test_a_commit_is_read_without_a_checkout_or_a_filter(tmp_path):
    top = Gated(tmp_path / "top")
    lean = Gated(top.root / "é lean").sample()
    shutil.move(lean.root / "obligations", top.root / "plans/obligations")
    project = Gated(top.root / "plans").write({CONFIG: 'lean_root = "../é lean"'})
    top.write({".gitattributes": "*.lean filter=mark export-ignore"}).commit()
    top.git("config", "filter.mark.smudge", "touch smudged; cat")
    top.git("tag", "-a", "v1", "-m", "release")
    lean.edit("P.lean", "n ≤ n + 2", "n ≤ n + 3")
    assert project.changes("v1") == {"changed": {"m/goal": "its own text changed"}}
    assert not list(tmp_path.rglob("smudged")) and "n + 3" in lean.text("P.lean")


def test_before_the_project_began_all_is_new(tmp_path):
    Gated(tmp_path).commit()
    assert Gated(tmp_path / "lean").sample().changes("HEAD")["holes"] == {"step": ""}


def test_a_status_of_one_mission_compares_that_mission(sample):
    saved = sample.write({"obligations/other/mission.toml": "nodes.a.role = 'goal'"}).save("m")
    assert sample.changes(saved) == {}


def test_a_status_with_the_documented_keys_alone_compares_statuses(sample):
    saved = sample.save()
    document = json.loads(saved.read_bytes())
    saved.write_text(json.dumps({key: document[key] for key in ("schema", "missions", "problems")}))
    sample.edit("P.lean", "limit := by omega", "limit := sorry")
    assert list(sample.changes(saved)) == ["regressed"]
    assert "does not hold statements, holes" in sample.invoke("diff", saved).stdout


@pytest.mark.parametrize("limit", ["MAX_SAVED_NODES", "MAX_SOURCE_BYTES"])
def test_a_large_project_saves_no_digests_and_the_diff_says_so(sample, monkeypatch, limit):
    monkeypatch.setattr(baseline, limit, 1)
    assert "does not hold statements;" in sample.invoke("diff", sample.save()).stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a saved status"),
        (b"[1]", "not a saved status"),
        (b"[" * 100_000, "not a saved status"),
        (b'{"schema": 1, "tasks": []}', "missions"),
        (b'{"schema": 2}', "upgrade lean-obligations"),
        (b"\xff", "not UTF-8"),
    ],
    ids=range(6),
)
def test_an_unusable_file_is_refused(sample, content, words):
    assert words in sample.write({"old.json": content}).refusal("diff", "old.json")


def test_what_cannot_be_read_is_named(sample):
    assert "no git repository" in sample.refusal("diff", "main")
    assert "no such file" in sample.refusal("diff", "old.json")
    sound = sample.text(MISSION)
    sample.write({MISSION: "nodes = 1"}).commit()
    assert sample.write({MISSION: sound}).refusal("diff", "main").startswith(f"at `main`, {MISSION}:1")
    assert "is no commit" in sample.run("diff", "nowhere", code=2).stderr


def test_a_solution_closes_the_hole_of_a_statement_that_is_kept_apart(tmp_path, since):
    libraries = "".join(
        f'[[lean_lib]]\nname = "{it}"\nglobs = ["{it}.+"]\n' for it in ("Theorems", "Solutions")
    )
    project = Gated(tmp_path / "apart").write({"lakefile.toml": f'name = "p"\n{libraries}'})
    before = since(project.write({"Theorems/Thm_one.lean": "theorem one : 1 = 1 := by sorry"}))
    project.write({"Solutions/Sol_one.lean": "theorem solution : 1 = 1 := rfl"})
    assert project.changes(before) == {"closed": {"one": ""}}
