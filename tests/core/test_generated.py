"""Seeded random projects: the same statuses as the reference, and warm the same as cold."""

import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.oracle import oracle_statuses
from tests.support import LAKEFILE, Folder
from tracker.project import find_project
from tracker.store.cache import Cache
from tracker.workspace import Workspace

MODULES = [f"P.M{number}" for number in range(4)]
# Each declares `{name} : True`, some by way of `{used}`.
FORMS = [
    "theorem {name} : True := trivial",
    "theorem {name} : True := {used}",
    "theorem {name} : True := by have h := {used}; exact And.left ⟨h, {other}⟩",
    "theorem {name} : True := go where go : True := {used}",
    "def {name}_data : {{ _n : Nat // True }} := ⟨0, {used}⟩\ntheorem {name} : True := {name}_data.2",
    "inductive {name}_type : Prop | make : {used} = {used} → {name}_type\n"
    "theorem {name} : True := (fun (_ : {name}_type → {name}_type) => trivial) id",
    "class {name}_class : Prop where out : True\ninstance {name}_inst : {name}_class := ⟨{used}⟩\n"
    "theorem {name} : True := {name}_class.out",
    "private theorem {name}_own : True := {used}\ntheorem {name} : True := {name}_own",
    "theorem {name} : True := by first | exact {used} | sorry",
]
FAULTS = ["theorem {name} : True := sorry", "theorem {name} : True := by admit", "axiom {name} : True"]


def module_text(chance, number):
    visible = [f"t{below}_{at}" for below in range(number) for at in range(8)] + ["trivial"]
    lines = [f"import {MODULES[number - 1]}"] if number else []
    for at in range(8):
        form = chance.choice(FAULTS if chance.random() < 0.15 else FORMS)
        lines.append(
            form.format(name=f"t{number}_{at}", used=chance.choice(visible), other=chance.choice(visible))
        )
        visible.append(f"t{number}_{at}")
    return {f"P/M{number}.lean": "\n".join(lines)}


def generate(project, chance):
    for number in range(len(MODULES)):
        project.write(module_text(chance, number))


@pytest.mark.parametrize("seed", range(2))
def test_statuses_agree_with_the_reference_after_an_incremental_build(lean, project, seed):
    chance = random.Random(seed)
    generate(project, chance)
    project.run("build")
    project.write(module_text(chance, 1 + seed)).run("build")
    warm = project.decls()
    expected = oracle_statuses(project.root, MODULES)
    assert {(row["module"], row["name"]): row["status"] for row in warm} == expected
    assert {"proved", "open", "conditional"} <= set(expected.values())
    shutil.rmtree(project.root / ".obligations")
    project.run("build")
    assert project.decls() == warm


@settings(max_examples=5)
@given(chance=st.randoms(note_method_calls=True))
def test_after_any_edits_a_warm_run_equals_a_cold_one(tmp_path_factory, chance):
    project = Folder(tmp_path_factory.mktemp("generated")).write({"lakefile.toml": LAKEFILE})
    generate(project, chance)
    located = find_project(project.root)
    for _ in range(15):
        number = chance.randrange(len(MODULES))
        if chance.random() < 0.2:
            (project.root / f"P/M{number}.lean").unlink(missing_ok=True)
        else:
            project.write(module_text(chance, number))
        warm, cold = Workspace(located), Workspace(located, cache=Cache(None))
        assert warm.snapshot == cold.snapshot
        assert list(warm.declarations) == list(cold.declarations)
        warm.cache.save(required=True)
        warm.cache.close()
