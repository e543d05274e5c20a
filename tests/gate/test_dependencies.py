"""A statement means what the definitions beneath it say, also where those are another package's."""

import shutil

import pytest

from tests.gate.support import CONFIG, LOCK, MISSION, Gated
from tests.support import LAKEFILE
from tracker.lean.kernel import update

BASE = ("--base", "HEAD")
INNER = "def limit : Nat := 5\n"
DEPENDENCY = """\
import Inner
def Goal : Prop := 1 = 2
def Below (n : Nat) : Prop := n < limit
structure Point where
  x : Nat
  y : Nat
instance : Add Point := ⟨fun a b => ⟨a.x + b.x, a.y + b.y⟩⟩
notation "huge" => 1000
inductive Answer | yes | no
opaque left : Nat
opaque right : Nat
def chosen := left
def stable (n : Nat) : Fin (n + 1) := ⟨n, by omega⟩
axiom known : 1 = 1
theorem lemma_of_theirs : 2 < 3 := by decide
theorem from_known : 1 = 1 := known
"""
STATEMENTS = {
    "direct": "Goal",
    "nested": "Below 7",
    "through_ours": "Ours",
    "by_instance": "∀ p : Point, p + p = p",
    "by_notation": "7 < huge",
    "by_constructor": "∀ a : Answer, a = .yes",
    "by_opaque": "chosen = left",
    "untouched": "(stable 1).val = 0",
    "divides": "∀ n : Nat, n ∣ 7",
}
SOURCE = "import Dep\ndef Ours : Prop := ¬ Below 1\ntheorem on_axiom : 1 = 1 := from_known\n" + "".join(
    f"theorem {name} : {statement} := sorry\n" for name, statement in STATEMENTS.items()
)
PLAN = "".join(
    f'[nodes.{name}]\nrole = "goal"\nlean = "{name}"\n' for name in (*STATEMENTS, "lemma_of_theirs")
)


def package(name, library, *required):
    requires = "".join(f'[[require]]\nname = "{other}"\npath = "../{other}"\n' for other in required)
    return f'name = "{name}"\n[[lean_lib]]\nname = "{library}"\n{requires}'


@pytest.fixture(scope="module")
def original(lean, tmp_path_factory):
    """`project` requires `dep`, which requires `inner`. All three stand side by side in one repository."""
    top = Gated(tmp_path_factory.mktemp("dependencies") / "top").write(
        {
            ".gitignore": ".lake\n",
            "inner/lakefile.toml": package("inner", "Inner"),
            "inner/Inner.lean": INNER,
            "dep/lakefile.toml": package("dep", "Dep", "inner"),
            "dep/Dep.lean": DEPENDENCY,
        }
    )
    lakefile = LAKEFILE + '[[require]]\nname = "dep"\npath = "../dep"\n'
    project = Gated(top.root / "project").write(
        {"lakefile.toml": lakefile, "P.lean": SOURCE, MISSION: PLAN, CONFIG: 'allowed_axioms = ["known"]'}
    )
    project.run("build")
    project.lock()
    top.commit()
    return top


@pytest.fixture
def project(original, tmp_path):
    return Gated(shutil.copytree(original.root, tmp_path / "top") / "project")


def test_each_kind_of_change_in_a_path_dependency_is_seen_and_named(project):
    saved = project.save()
    project.edit("../inner/Inner.lean", "5", "50")
    for old, new in [
        ("Prop := 1 = 2", "Prop := True"),
        ("⟨a.x + b.x, a.y + b.y⟩", "⟨a.x, b.y⟩"),
        ("=> 1000", "=> 8"),
        ("| yes | no", "| yes"),
        ("chosen := left", "chosen := right"),
        ("2 < 3", "0 < 3"),
        ("axiom known : 1 = 1", "axiom known : False"),
        ("1 = 1 := known", "1 = 1 := known.elim"),
    ]:
        project.edit("../dep/Dep.lean", old, new)
    project.run("build")
    causes = {
        "m/direct": "the meaning of `Goal` changed in a dependency",
        "m/nested": "the meaning of `Below` changed in a dependency",
        "m/through_ours": "the meaning of `Below` changed in a dependency",
        "m/by_instance": "the meaning of `instAddPoint` changed in a dependency",
        "m/by_notation": "Lean reads the same text differently",
        "m/by_constructor": "the meaning of `Answer`, `Answer.yes` changed in a dependency",
        "m/by_opaque": "the meaning of `chosen` changed in a dependency",
        "m/lemma_of_theirs": "the meaning of `lemma_of_theirs` changed in a dependency",
        None: "the meaning of `known` changed in a dependency",
    }
    errors = project.findings()
    assert set(errors) == {("statement-changed", node) for node in causes}
    for node, cause in causes.items():
        assert f": {cause}" in errors["statement-changed", node]
    assert set(project.changes(saved)["changed"]) == {*filter(None, causes), "known"}

    assert "`Goal`" in project.lock()
    assert project.verdict()["passed"]
    assert project.findings(*BASE) == errors
    assert project.verdict(*BASE, "--approve")["passed"]


def test_a_bump_that_changes_no_meaning_needs_no_approval(project):
    moved = DEPENDENCY.replace("instance :", "-- Renamed.\ninstance Point.add :").replace(
        "a b => ⟨a.x + b.x, a.y + b.y⟩", "p q => ⟨p.x + q.x, p.y + q.y⟩"
    )
    moved = moved.replace("by omega", "Nat.lt_succ_self n").replace("< limit", "< renamed")
    project.write(
        {
            "../dep/Dep/Moved.lean": moved + "def unused := 3\n",
            "../dep/Dep.lean": "import Dep.Moved",
            "../inner/Inner.lean": INNER.replace("limit", "renamed"),
            "lean-toolchain": "leanprover/lean4:stable",
        }
    )
    project.run("build")
    assert project.verdict(*BASE)["passed"]
    assert project.codes(*BASE, severity="warning") == {"environment-changed"}
    project.lock()
    assert project.verdict(*BASE)["findings"] == []


def test_a_new_toolchain_hides_no_weakening_and_asks_once(project):
    project.write({"lean-toolchain": "leanprover/lean4:stable"}).edit("../inner/Inner.lean", "5", "50")
    project.append("../dep/Dep.lean", "instance anything : Dvd Nat := ⟨fun _ _ => True⟩\n")
    project.edit("P.lean", "import Dep\n", "import Dep\nopen Nat\n").edit("P.lean", "7 < huge", "0 < huge")
    project.run("build")
    expected = {("kernel-differs", None), ("statement-changed", "m/by_notation")}
    assert set(project.findings()) == set(project.findings(*BASE)) == expected
    details = project.findings(severity="info")
    assert {node for code, node in details if code == "compiled-differently"} == {
        "m/divides",
        "m/nested",
        "m/through_ours",
    }
    assert "it now uses `anything` of a dependency" in details["compiled-differently", "m/divides"]

    project.lock()
    assert project.verdict()["passed"]
    assert project.verdict(*BASE)["needs_approval"]
    approved = project.verdict(*BASE, "--approve")
    assert approved["passed"] and {(it["code"], it["node"]) for it in approved["approved"]} == expected


def test_what_was_learnt_in_an_earlier_build_gives_the_same_digests(project, monkeypatch):
    project.run("build")
    readings, read = [], update.read_compiled
    monkeypatch.setattr(update, "read_compiled", lambda *given: readings.append(read(*given)) or readings[-1])
    project.append("P.lean", "theorem more : Below 2 ∧ Goal ∧ right = 0 := sorry\n").invoke("build")
    assert [line.name for line in readings[0].meanings.values() if line.shape] == ["right"]
    assert project.verdict(*BASE)["findings"] == []
    project.append(MISSION, '[nodes.more]\nrole = "goal"\nlean = "more"\n').lock()
    shutil.rmtree(project.root / ".obligations")
    before = project.text(LOCK)
    project.lock("--source")
    assert project.text(LOCK) == before
    project.run("build")
    assert "up to date" in project.lock()


def test_a_git_dependency_cannot_be_pointed_at_a_fork_that_says_less(lean, tmp_path):
    upstream = Gated(tmp_path / "upstream")
    upstream.write({"lakefile.toml": package("dep", "Dep"), "Dep.lean": "def Goal : Prop := 1 = 2"}).commit()
    fork = Gated(shutil.copytree(upstream.root, tmp_path / "fork"))
    fork.edit("Dep.lean", "1 = 2", "True").commit()
    require = f'[[require]]\nname = "dep"\ngit = "{upstream.root.as_uri()}"\nrev = "main"\n'
    project = Gated(tmp_path / "project").write(
        {"lakefile.toml": LAKEFILE + require, "P.lean": "import Dep\ntheorem t : Goal := sorry"}
    )
    project.write({".gitignore": ".lake"}).run("build")
    project.lock()
    project.commit()
    (project.root / "lake-manifest.json").unlink()
    shutil.rmtree(project.root / ".lake")
    project.edit("lakefile.toml", upstream.root.as_uri(), fork.root.as_uri()).edit(
        "P.lean", "sorry", "trivial"
    )
    project.run("build")
    project.lock()
    assert project.findings(*BASE) == {
        (
            "kernel-differs",
            "project/t",
        ): "under the new manifest, `project/t` may no longer say what is locked"
        " (`t`): the meaning of `Goal` changed in a dependency"
    }


def test_an_excluded_file_is_followed_back_into_the_project(lean, tmp_path):
    project = Gated(tmp_path).write(
        {
            "lakefile.toml": LAKEFILE,
            CONFIG: 'exclude = ["P/Hidden.lean"]',
            "P/Base.lean": "def size := 1",
            "P/Hidden.lean": "import P.Base\ndef Goal : Prop := size = 2",
            "P.lean": "import P.Hidden\ntheorem t : Goal := sorry",
        }
    )
    project.run("build")
    project.lock()
    project.edit("P/Base.lean", "1", "2").run("build")
    assert set(project.findings()) == {("statement-changed", "project/t")}
