"""What is not known is not shown as none."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.site.projects import SUMS, mission_toml, with_site
from tests.site.test_pages import Page
from tests.support import LAKEFILE, Folder

# Each declares `{name} : True` by way of `{used}`, in a way that the source shows more or less well.
NAMED = "theorem {name} : True := And.left ⟨{used}, {other}⟩"
BY_A_FIELD = """
    structure {name}_type where n : Nat
    theorem {name}_type.fact_of_{name} (_s : {name}_type) : True := {used}
    def {name}_all : Prop := ∀ _s : {name}_type, True
    theorem {name} : True := (fun (h : {name}_all) => h ⟨0⟩) (fun s => s.fact_of_{name})"""
BY_AN_INSTANCE = """
    class {name}_class : Prop where out : True
    instance {name}_inst : {name}_class := ⟨{used}⟩
    theorem {name} : True := {name}_class.out"""
BY_AN_INSTANCE_THAT_LOSES = """
    class {name}_class : Prop where out : True
    instance {name}_early : {name}_class := ⟨{used}⟩
    instance {name}_late : {name}_class := ⟨trivial⟩
    theorem {name} : True := {name}_class.out"""
BY_SIMP = """
    def {name}_claim : Prop := True
    @[simp] theorem {name}_lemma : {name}_claim := {used}
    theorem {name} : True := (by simp : {name}_claim)"""
USES = [NAMED, NAMED, BY_A_FIELD, BY_AN_INSTANCE, BY_AN_INSTANCE_THAT_LOSES, BY_SIMP]
FAULTS = ["theorem {name} : True := sorry", "theorem {name} : True := by admit", "axiom {name} : True"]
ABSENCES = ("does not rest", "planned only", "No node.", "none of them", "There is none", "without holes")


def seeded(chance):
    forms = [*FAULTS, *chance.sample(USES * 3 + FAULTS, k=len(USES) * 3 + len(FAULTS))]
    names = [f"t{number}" for number in range(len(forms))]
    lean, nodes = [], {}
    for number, (name, form) in enumerate(zip(names, forms, strict=True)):
        used, other, planned = (
            chance.choice(names[max(0, number - 6) : number] or ["trivial"]) for _ in "123"
        )
        lean.append(form.format(name=name, used=used, other=other).replace("\n    ", "\n"))
        nodes[name] = {"lean": name, "uses": [planned] * bool(number)}
    nodes[names[-1]]["role"] = "goal"
    return {"P.lean": "\n".join(lean), "obligations/m/mission.toml": mission_toml(nodes)}, names


def statements(page, site, names):
    """What the pages say of each node, and the overview's counts."""
    said = {}
    for name in names:
        page.goto((site / f"nodes/m/{name}.html").as_uri())
        said[name] = {
            "status": page.locator(".verdict .pill").first.inner_text().split()[-1],
            "certain": set(page.locator("#chains .chains:not(#likely *) .row code").all_text_contents()),
            "likely": set(page.locator("#likely .row code").all_text_contents()),
            "text": page.locator("main").text_content(),
        }
    for name in names:
        page.goto((site / "missions/m/index.html").as_uri() + f"#node=m/{name}&focus=blockers")
        expect(page.locator(".showing")).to_contain_text(f"What keeps “{name}”")
        said[name]["view"] = page.locator(".showing").text_content()
    page.goto((site / "index.html").as_uri())
    rows = (" ".join(row.split()) for row in page.locator(".blockers li").all_text_contents())
    counts = {row.split()[0]: re.sub(r"^\S+ \S+ ", "", row) for row in rows}
    tiles = page.locator(".tiles b").all_text_contents()[:2]
    return (
        said,
        counts | dict(zip(("holes", "axioms"), tiles, strict=True)),
        page.locator("main").text_content(),
    )


def number_in(text):
    return int(re.search(r"\d+", text)[0])


@pytest.mark.parametrize("seed", range(2))
def test_a_build_contradicts_nothing_that_the_pages_state_from_source(lean, visit, project, seed):
    files, names = seeded(random.Random(seed))
    page = visit(with_site(project.write(files)), "index.html")
    before, counts_before, overview = statements(page, project.site, names)
    project.run("build")
    after, counts_after, _ = statements(page, with_site(project).site, names)

    may_become = {"unchecked": {"proved", "axiomatic", "conditional"}, "axiomatic": {"conditional"}}
    for name in names:
        old, new = before[name], after[name]
        assert new["status"] in {old["status"], *may_become.get(old["status"], ())}, name
        assert old["certain"] <= new["certain"] and not new["likely"], name
        assert not any(absence in old["text"] + old["view"] + overview for absence in ABSENCES), name
        if count := re.search(r"(At least )?(\d+) declaration", old["view"]):
            assert count[1] and int(count[2]) <= len(new["certain"]), name
        assert "t least" not in new["view"] and "ikely" not in new["view"], name
    for subject, count in counts_before.items():
        if not count.startswith("likely"):
            assert count.startswith("at least") and number_in(count) <= number_in(counts_after[subject]), (
                subject
            )
    # The project is one where the source is not enough: it misses some causes, and guesses others.
    assert any(after[name]["certain"] - before[name]["certain"] - before[name]["likely"] for name in names)
    assert any(before[name]["likely"] & after[name]["certain"] for name in names)


@pytest.fixture(scope="module")
def guessed(tmp_path_factory):
    lean = """
        axiom folklore : True
        theorem gap : True := sorry
        theorem aside : True := sorry
        structure Package where n : Nat
        theorem Package.deep_fact (_p : Package) : True := folklore
        def All : Prop := ∀ _p : Package, True
        theorem all : All := fun p => p.deep_fact
        theorem top : True := And.left ⟨gap, all⟩
        """
    nodes = {"top": {"role": "goal", "lean": "top", "uses": ["aside"]}, "aside": {"lean": "aside"}}
    files = {"lakefile.toml": LAKEFILE, "P.lean": lean, "obligations/m/mission.toml": mission_toml(nodes)}
    return with_site(Folder(tmp_path_factory.mktemp("guessed") / "project").write(files))


def test_what_is_likely_stands_beside_what_is_certain(visit, guessed):
    page = visit(guessed, "index.html")
    expect(page.locator(".standing")).to_contain_text("at least 1 hole, and likely on 1 extra axiom.")
    expect(page.locator(".blockers li", has_text="folklore")).to_contain_text("likely 1 node")
    page.locator(".standing a").click()
    expect(page.locator("#likely .steps")).to_have_text("top → all → Package.deep_fact → folklore")
    page.locator("#chains").get_by_role("link", name="as a graph").click()
    expect(page.locator(".showing")).to_contain_text("guessed from the source: folklore.")
    expect(page.locator(".showing")).to_contain_text("1 more unfinished node. Only a build can tell")
    expect(page.locator('.node[data-id="m/folklore"] .flag')).to_have_text("likely")
    expect(page.locator('.node[data-id="m/gap"] .flag')).to_have_text("ready")


def test_the_terminal_and_json_say_the_same(guessed):
    assert "conditional on gap at least, and likely on folklore" in guessed.run("status").stdout
    for name in ("m/top", "all"):  # from the stored rows, and for a declaration
        assert "folklore" in guessed.run("show", name).stdout.partition("Likely rests on")[2]
    [goal] = guessed.json("status")["missions"][0]["leading_goals"]
    assert goal["rests_on"] == {
        "holes": ["gap"],
        "axioms": [],
        "likely_holes": [],
        "likely_axioms": ["folklore"],
        "complete": False,
    }


def test_no_count_from_source_is_zero(project):
    project.write({"P.lean": "theorem t : True := trivial"})
    text = Page(with_site(project).site / "index.html").text
    assert "None seen of the holes that a build may find" in text and "0 extra axioms" not in text


def test_no_task_is_unclaimed_until_claims_are_read(visit, unbuilt):
    for path in ("tasks.html", "start.html", "nodes/sums/le-square.html"):
        text = visit(unbuilt, path).locator("main").inner_text()
        assert "claims not read" in text and "unclaimed" not in text


def test_the_maintainer_hears_that_newcomers_cannot_install(project):
    def warnings():
        return project.run("site", "--out", "out").stderr

    project.write(SUMS)
    is_unknown = "PATH/TO" in warnings()  # it is known where this copy is a clone from GitHub
    assert is_unknown == ("PATH/TO" in Page(project.root / "out/start.html").text)
    own = '{% extends "default/start.html" %}{% block install %}Ask us.{% endblock %}'
    project.write({"obligations/templates/start.html": own})
    assert warnings() == ""
    shutil.rmtree(project.root / "obligations/templates")
    project.write({".github/workflows/ci.yml": "- uses: team/obligations@v1"})
    assert warnings() == ""
