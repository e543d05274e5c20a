"""In a project of statements and solutions, an edit is worked out without the rest of the project."""

import random
from unittest.mock import Mock

import pytest

from tests.store.support import cold, stored
from tests.support import Folder
from tracker.lean.source.index import SourceIndex
from tracker.store import file_index
from tracker.update import rows

STATEMENTS, LIBRARIES = 14, 3
ENDS = ["trivial", "trivial", "trivial", "sorry", "native_decide", "later"]


class Export:
    """Writes random files with what real ones have: helpers, shared lemmas, rivals, circles, disproofs."""

    def __init__(self, root, seed):
        self.folder, self.chance = Folder(root), random.Random(seed)
        self.prefix = "Field/" * (seed % 4 == 3)
        self.circles = seed % 2
        self.folder.write({"All.lean": "".join(map(self.import_of, range(STATEMENTS)))})
        for number in range(LIBRARIES):
            self.library(number)
        for number in range(STATEMENTS):
            self.statement(number)
            if self.chance.random() < 0.8:
                self.solution(number)

    def import_of(self, number):
        return f"import Theorems.Thm_t{number}\n"

    def some(self, items, most):
        return self.chance.sample(list(items), min(len(items), self.chance.randint(0, most)))

    def theorem(self, name, usable, claim="True", end=None):
        steps = "".join(f"  have _ := {it}\n" for it in self.some(usable, 3))
        return f"theorem {name} : {claim} := by\n{steps}  {end or self.chance.choice(ENDS)}\n"

    def opening(self, statements, libraries):
        """The imports, and the names that they may bring."""
        text = "".join([*map(self.import_of, statements), *(f"import Library.L{it}\n" for it in libraries)])
        names = [f"t{it}" for it in statements] + [f"l{it}{end}" for it in libraries for end in "ab"]
        return text + "\n" * self.chance.randrange(3), names + ["aux"] * bool(libraries)

    def library(self, number):
        text, usable = self.opening(self.some([0], 1) * (number == 2), self.some(range(number), 1))
        text += "".join(self.some(['macro "later" : tactic => `(tactic| sorry)\n', "axiom aux : True\n"], 1))
        text += self.chance.choice([self.theorem(f"l{number}a", usable), f"def l{number}a := 1\n"])
        self.folder.write({f"Library/L{number}.lean": text + self.theorem(f"l{number}b", [f"l{number}a"])})

    def statement(self, number):
        text, usable = self.opening([], self.some(range(2), 1))
        header = self.chance.choice(["", f"-- title : Number {self.chance.random()}\n"])
        before, after = (self.chance.random() < 0.15 for _ in range(2))
        text += self.theorem("preamble", usable) * before
        end = "sorry" if self.chance.random() < 0.9 else None
        text += self.theorem(f"t{number}", usable + ["preamble"] * before, end=end)
        text += self.theorem(f"corollary{number}", [f"t{number}"]) * after
        self.folder.write({f"{self.prefix}Theorems/Thm_t{number}.lean": header + text})

    def solution(self, number, further=""):
        chance = self.chance
        cited = self.some(range(STATEMENTS if self.circles and chance.random() < 0.3 else number), 2)
        text, usable = self.opening(cited, self.some(range(LIBRARIES), 1))
        for helper in self.some(["aux", "step", "t1", f"own{number}"], 2):
            text += self.theorem(helper, usable)
            usable += [helper] * 2
        name, claim = chance.choice([("solution", "True")] * 8 + [("solution", "¬ True"), ("other", "True")])
        header = f"-- Prove2me | solution 1 for t{chance.randrange(STATEMENTS)}\n" * (chance.random() < 0.1)
        text = header + text + self.theorem(name, usable, claim)
        self.folder.write({f"{self.prefix}Solutions/Sol_t{number}{further}.lean": text})

    def change(self):
        number, solutions = self.chance.randrange(STATEMENTS), sorted(self.folder.root.rglob("Sol_*"))
        match self.chance.randrange(10):
            case 0:
                self.library(number % LIBRARIES)
            case 1:
                self.statement(number)
            case 2 | 3:
                self.solution(number, "_2")
            case 4:
                self.chance.choice(solutions).unlink()
            case 5:
                path = self.chance.choice(solutions)
                path.replace(path.with_name(f"Sol_t{number}.lean"))
            case _:
                self.solution(number)


@pytest.fixture(autouse=True)
def settled(monkeypatch):
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", 0)


@pytest.mark.parametrize("seed", [*range(7), 145])  # in the last, a deletion breaks a circle
def test_after_any_edits_the_update_equals_a_cold_result(tmp_path, seed):
    export, analysed = Export(tmp_path / "project", seed), []
    stored(export.folder)
    for _ in range(25):
        for _ in range(export.chance.choice([1, 1, 3])):
            export.change()
        found, ran = stored(export.folder)
        assert found == cold(export.folder)
        assert stored(export.folder) == (found, False)
        analysed.append(ran)
    assert sum(analysed) <= 2


def link(number, end="trivial"):
    imports, step = (f"import Theorems.Thm_t{number - 1}\n", f"t{number - 1}") if number else ("", "1")
    return {
        f"Solutions/Sol_t{number}.lean": f"{imports}theorem solution : True := by\n  let _ := {step}; {end}"
    }


@pytest.fixture
def chain(tmp_path):
    """Sixty statements. Each solution cites the statement before."""
    folder = Folder(tmp_path / "project")
    for number in range(60):
        folder.write({f"Theorems/Thm_t{number}.lean": f"theorem t{number} : True := sorry\n"} | link(number))
    return folder


def modules_read(folder, monkeypatch):
    """By an update, in its last round."""
    sizes, create = [], SourceIndex.__init__

    def counted(self, files, *rest):
        sizes.append(len(files))
        create(self, files, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(SourceIndex, "__init__", counted)
        found = stored(folder)
    assert found == (cold(folder), False)
    return sizes[-1]


def test_nothing_is_ranked_again_after_an_edit_that_changes_no_verdict_or_edge(chain, monkeypatch):
    stored(chain.write(link(10, "sorry")))
    ranked = Mock(wraps=rows.rank_tasks)
    monkeypatch.setattr(rows, "rank_tasks", ranked)
    assert stored(chain.write(link(20, "exact trivial"))) == (cold(chain), False)
    assert not ranked.called
    assert stored(chain.write(link(20, "sorry"))) == (cold(chain), False)
    assert ranked.called


def test_an_update_goes_as_far_as_verdicts_change(chain, monkeypatch):
    stored(chain)
    chain.write(link(10, "sorry"))
    assert modules_read(chain, monkeypatch) == 2 * 50 + 1
    chain.write(link(20, "sorry"))
    assert modules_read(chain, monkeypatch) == 2 * 2 + 1


def test_statements_cannot_hold_each_other_up_through_what_is_stored(chain):
    stored(chain)
    circle = "import Theorems.Thm_t59\ntheorem solution : True := t59\n"
    found, ran = stored(chain.write({"Solutions/Sol_t0.lean": circle}))
    assert (found, ran) == (cold(chain), False)
    assert {node["status"] for node in found[1]} == {"open"}


@pytest.mark.parametrize(
    "files",
    [
        {"Theorems/Thm_t3.lean": "theorem renamed : True := sorry\n"},
        {"Theorems/Thm_new.lean": "theorem new : True := sorry\n"},
        {"Theorems/Thm_t3.lean": "@[blueprint] theorem t3 : True := sorry\n"},
        {"Theorems/Thm_t3.lean": "import Solutions.Sol_t4\ntheorem t3 : True := sorry\n"},
        {"Solutions/Sol_t3.lean": "/- never closed"},
        {"Solutions/more/Sol_t3.lean": "theorem solution : True := sorry\n"},
        {"Solutions/Helpers.lean": "theorem helper : True := sorry\n"},
    ],
)
def test_what_may_matter_anywhere_is_analysed_whole(chain, files):
    stored(chain)
    assert stored(chain.write(files)) == (cold(chain), True)


@pytest.mark.parametrize(
    "files",
    [
        {"obligations/config.toml": '[[tasks.rule]]\nname = "t3"\nhold = "in review"\n'},
        {"obligations/statements/mission.toml": "[nodes.t3]\npriority = 2\n"},
        {"obligations/m/mission.toml": '[nodes.top]\nrole = "goal"\nlean = "t5"\n'},
    ],
)
def test_so_is_an_edit_in_a_project_with_plans_or_rules(chain, files):
    stored(chain.write(files))
    assert stored(chain.write(link(3, "sorry"))) == (cold(chain), True)
