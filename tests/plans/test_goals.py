# ruff: noqa: E501 (the samples keep their lines)
from tests.plans.test_blueprint import read


def chain(name, length, *, end="theorem", title="", on=""):
    """Lemmas that each use the one before, and then the result `name`."""
    labels = [*(f"{name}-{number}" for number in range(length)), name]
    return "".join(
        rf"\begin{{{kind}}}[{title * (label == name)}]\label{{{label}}}\lean{{N.{label}}}\uses{{{used}}}\end{{{kind}}}"
        for used, label in zip([on, *labels], labels, strict=False)
        for kind in [end if label == name else "lemma"]
    )


def goals(project, text, **files):
    plan = read(project, {"web.tex": text, **files})
    return sorted((it for it in plan.nodes if it.role == "goal"), key=lambda it: it.goal_rank)


def ids(nodes):
    return [node.id for node in nodes]


def test_of_many_ends_those_with_much_beneath_them_are_goals(project):
    text = (
        "".join(chain(f"small{number}", 0) for number in range(60)) + chain("middle", 10) + chain("large", 30)
    )
    assert ids(goals(project, text)) == ["large", "middle"]


def test_the_projects_namesake_leads_though_others_use_it(project):
    text = chain("p", 10, title="P") + chain("sequel", 12, on="p", title="P")
    found = goals(project, text, **{"P.lean": ""})
    assert [(it.id, it.title) for it in found] == [("p", "P"), ("sequel", "P (sequel)")]


def test_a_theorem_that_the_introduction_states_is_a_goal(project):
    text = r"\chapter{Introduction}" + chain("first", 0) + r"\chapter{Work}" + chain("other", 20, on="first")
    assert ids(goals(project, text)) == ["first", "other"]


def test_an_edit_of_the_readme_can_change_the_goals(project):
    text = chain("step", 5) + chain("end", 30) + chain("small", 0, on="step", end="lemma")
    project.write({"blueprint/src/web.tex": text})

    def shown():
        return [it["id"] for it in project.nodes().values() if it["role"] == "goal"]

    assert shown() == ["end"]
    project.write({"README.md": "We prove `N.step`."})
    assert shown() == ["step", "end"]
    assert "step" in project.run("status").stdout
