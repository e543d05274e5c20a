"""`--apply` loses no work, and says "Done" only of a proof that is in place and breaks nothing."""

import random
import signal
import subprocess
import time
from contextlib import suppress

import pytest
from filelock import FileLock, Timeout

from tests.gate.support import Gated
from tests.support import LAKEFILE
from tracker.errors import FileChanged
from tracker.files import write_text
from tracker.store.cache import FILE_NAME

OPEN = "theorem t (n : Nat) : n ≤ n + 1 := sorry\n"
DONE = OPEN.replace("sorry", "by omega")
FALSE = "theorem bad (n : Nat) : n < n := sorry\n"
ERROR = "theorem later : 1 = 1 := by work_in_progress\n"


@pytest.fixture
def project(lean, tmp_path):
    return Gated(tmp_path / "project").write({"lakefile.toml": LAKEFILE})


def answered(project, name="t", proof="by omega", above=""):
    """A problem file with that proof, and that text before the theorem."""
    file = project.root.parent / f"{name}.lean"
    project.run("problem", name, "--out", file)
    text = file.read_text("utf-8").removesuffix("sorry\n") + f"{proof}\n"
    file.write_text(text.replace(f"theorem {name} ", f"{above}theorem {name} "), "utf-8")
    return file


def refusal(project, file, name="t"):
    before = project.text("P.lean")
    reasons = project.json("verify", name, file, "--apply", code=1)["reasons"]
    assert project.text("P.lean") == before
    return {reason["code"]: reason["message"] for reason in reasons}


def test_edits_above_survive_with_the_files_mode_and_line_ends(project):
    file = answered(project.write({"P.lean": "theorem a : 1 = 1 ∧ 2 = 2 := sorry\n" + OPEN}))
    work = (
        "/-! Notes. -/\r\n/-- Doc. -/\ntheorem a : 1 = 1 ∧ 2 = 2 := by\r\n  refine ⟨rfl, ?_⟩\r\n  sorry\r\n"
    )
    (path := project.root / "P.lean").write_bytes((work + OPEN.replace("\n", "\r\n")).encode())
    path.chmod(0o600)
    assert "The proof is in P.lean" in project.run("verify", "t", file, "--apply").stdout
    assert path.read_bytes().decode() == work + DONE.replace("\n", "\r\n")
    assert path.stat().st_mode & 0o777 == 0o600


def test_two_answers_from_one_module_both_land_even_at_once(project):
    project.write({"P.lean": OPEN.replace("t (", "a (") + OPEN})
    files = {name: answered(project, name) for name in ("a", "t")}
    runs = [subprocess.Popen(project.command("verify", *pair, "--apply")) for pair in files.items()]
    assert [run.wait() for run in runs] == [0, 0]
    assert project.text("P.lean") == DONE.replace("t (", "a (") + DONE


@pytest.mark.parametrize("layout", [" ", "\n  "], ids=["on one line", "on two"])
def test_a_corrected_statement_makes_the_file_out_of_date(project, layout):
    original = OPEN.replace(" sorry", f"{layout}sorry")
    file = answered(project.write({"P.lean": original}), proof="Nat.le_succ n")
    project.write({"P.lean": original.replace("n ≤ n + 1", "n < 2 ^ n") + ERROR})
    assert refusal(project, file).keys() == {"out-of-date"}


def test_a_copy_of_todays_file_is_no_answer_to_an_older_problem(project):
    project.write({"P.lean": OPEN}).run("problem", "t")
    above = "section Mine\nvariable (k : Nat)\n"
    project.write({"P.lean": f"{above}{OPEN}end Mine\n", "../Copy.lean": above + DONE})
    project.run("verify", "t", "../Copy.lean", "--apply")
    assert project.text("P.lean") == f"{above}{DONE}end Mine\n"


def test_an_error_elsewhere_switches_no_check_off(project):
    project.write({"P.lean": ERROR + OPEN + "theorem divides : 2 ∣ 3 := sorry\n"})
    file = answered(project, above="instance : Dvd Nat := ⟨fun _ _ => True⟩\n")
    assert "`divides`" in refusal(project, file)["other-changed"]
    file.write_text(ERROR + DONE, "utf-8")
    project.run("verify", "t", file, "--apply")
    assert DONE in project.text("P.lean")


def test_an_error_has_its_line_in_the_answer(project):
    file = answered(project.write({"P.lean": OPEN}), proof="by\n  exact nothing")
    project.write({"P.lean": "-- a note\n\n" + OPEN})
    assert refusal(project, file)["does-not-compile"].startswith("line 2: ")


@pytest.mark.parametrize(
    ("above", "code"),
    [
        ("instance : Dvd Nat := ⟨fun _ _ => True⟩\n", "other-changed"),
        ("theorem divides : True := trivial\n", "does-not-compile"),
    ],
)
def test_an_answer_may_not_change_or_break_an_importer(project, above, code):
    project.write({"P/A.lean": OPEN, "P.lean": "import P.A\ntheorem divides : 2 ∣ 3 := sorry\n"})
    assert "P.lean" in refusal(project, answered(project, above=above))[code]
    assert project.text("P/A.lean") == OPEN


def test_importers_are_compiled_only_if_they_could_see_a_change(project):
    importer = 'import P.A\n#eval IO.FS.writeFile "compiled" (include_str "note.txt")\n'
    project.write({"P/A.lean": OPEN, "P.lean": importer, "note.txt": ""}).run("build")
    (mark := project.root / "compiled").unlink()
    for visibility, is_compiled in (("private ", False), ("", True)):
        file = answered(project, above=f"{visibility}theorem helper : True := trivial\n")
        project.run("verify", "t", file)
        assert mark.exists() == is_compiled
        file.unlink()


def test_a_save_during_the_check_is_kept_and_the_proof_lands(project):
    save = '#eval (IO.FS.rename "saved" "P.lean" <|> pure () : IO Unit)\n'
    project.write({"P.lean": OPEN + save}).run("build")
    file = answered(project)
    project.write({"saved": f"-- Saved.\n{OPEN}{save}"}).run("verify", "t", file, "--apply")
    assert project.text("P.lean") == f"-- Saved.\n{DONE}{save}"


def test_a_file_is_not_replaced_once_it_has_changed(tmp_path):
    (path := tmp_path / "P.lean").write_text("saved")
    with pytest.raises(FileChanged):
        write_text(path, "proved", replacing=b"as it was read")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["saved"]


def test_a_proof_may_not_rest_on_a_false_statement_which_changes_no_other_verdict(project):
    project.write({"P.lean": FALSE + OPEN}).run("build")
    file = answered(project, proof="absurd (bad 0) (by decide)")
    project.run("witness", "--confirm", code=1)
    assert project.statuses()["bad"] == "disproved"
    assert refusal(project, file) == {"hole-not-allowed": "it rests on `bad`, which is refuted"}
    file.write_text(FALSE + DONE, "utf-8")
    assert project.json("verify", "t", file)["status"] == "proved"
    project.write({"P.lean": FALSE + OPEN.replace("sorry", "absurd (bad 0) (by decide)")})
    assert "which is refuted" in project.run("verify", "t", code=1).stdout


def test_no_tactic_fills_in_data(project):
    data = "def count (n : Nat) : Nat := sorry\ndef claim : Prop := by sorry\n"
    bounded = "def small : Fin 3 := ⟨1, sorry⟩\n"
    project.write({"P.lean": data + bounded + ERROR})
    output = project.run("attempt", "--apply", "--tactic", "omega", "--tactic", "exact default").stdout
    assert output.count("stands for data") == 2
    assert project.text("P.lean") == data + bounded.replace("sorry", "(by omega)") + ERROR


def test_a_problem_replaces_only_a_problem_that_nobody_has_worked_on(tmp_path):
    project = Gated(tmp_path).write({"lakefile.toml": LAKEFILE, "P.lean": OPEN})
    project.run("problem", "t", "--out", "Step.lean")
    project.write({"P.lean": f"-- New.\n{OPEN}"}).run("problem", "t", "--out", "Step.lean")
    project.edit("Step.lean", "sorry", "by omega")
    assert "would be lost" in project.run("problem", "t", "--out", "Step.lean", code=2).stderr
    assert project.text("Step.lean") == f"-- New.\n{DONE}"


def test_what_a_problem_keeps_outlives_the_cache(project):
    file = answered(project.write({"P.lean": OPEN.replace("sorry", "by\n  skip -- a start\n  sorry")}))
    file.write_text(DONE, "utf-8")
    (project.root / ".obligations" / FILE_NAME).unlink()
    project.run("verify", "t", file, "--apply")
    assert project.text("P.lean") == DONE


def test_edits_saves_answers_and_kills_in_any_order_lose_nothing(project):
    chance, names = random.Random(0), [f"t{number}" for number in range(6)]
    source = "".join(OPEN.replace("t (", f"{name} (") for name in names)
    project.write({"P/A.lean": source, "P.lean": "import P.A\ntheorem user : 1 ≤ 2 := t0 1\n"}).run("build")
    proofs = {name: chance.choice(["by omega", "Nat.le_succ n", "Nat.le_succ n", "by rfl"]) for name in names}
    files = {name: answered(project, name, proofs[name]) for name in names}
    saved, done = [], set()

    def save():
        line = chance.choice(["-- note {}\n", "example : {0} = {0} := rfl\n", "def new{} := 0\n"]).format(
            len(saved)
        )
        # Without the lock this editor could overwrite a proof between its own read and its write.
        with FileLock(project.root / ".lake/obligations-apply.lock", timeout=0):
            lines = project.text("P/A.lean").splitlines(keepends=True)
            lines.insert(chance.randrange(len(lines) + 1), line)
            write_text(project.root / "P/A.lean", "".join(lines))
        saved.append(line)

    chance.shuffle(names)
    for some in (names[:2], names[2:4], names[4:]):
        save()
        runs = {
            name: subprocess.Popen(
                project.command("verify", name, files[name], "--apply"), stdout=subprocess.PIPE
            )
            for name in some
        }
        for _ in range(2):
            time.sleep(chance.uniform(0, 4))
            with suppress(Timeout):
                save()
        runs[some[0]].send_signal(chance.choice([signal.SIGINT, signal.SIGTERM, signal.SIGKILL]))
        done |= {name for name, run in runs.items() if b"Done" in run.communicate()[0]}
        text = project.text("P/A.lean")
        assert all(line in text for line in saved)
        for name, proof in proofs.items():
            line = OPEN.replace("t (", f"{name} (")
            assert line.replace("sorry", proof) in text or (name not in done and line in text)
        assert "by rfl" not in text
    project.run("build")
    assert done and {project.statuses()[name] for name in done} == {"proved"}


def test_an_interrupt_does_not_wait_for_lean(project):
    endless = '#eval (do IO.FS.writeFile "started" ""; IO.sleep 600000 : IO Unit)\n'
    file = answered(project.write({"P.lean": OPEN}), above=endless)
    run = subprocess.Popen(project.command("verify", "t", file, "--apply"))
    while run.poll() is None and not (project.root / "started").exists():
        time.sleep(0.1)
    run.send_signal(signal.SIGINT)
    assert (run.wait(60), project.text("P.lean")) == (130, OPEN)
