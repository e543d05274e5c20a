"""Nothing but the blueprint and its pictures gets onto the public pages."""

import pytest

from tests.site.projects import files_in

SECRET = "TOKEN=dummysecret"
THEOREM = r"\chapter{A}\begin{theorem}\label{t}\lean{t} %s \end{theorem}"


@pytest.fixture
def blueprint(project):
    return project.write({"P.lean": "theorem t : 1 = 1 := sorry", ".env": SECRET, "notes.md": SECRET})


@pytest.mark.parametrize(
    ("command", "link"),
    [
        (r"\input{../../.env}", ""),
        (r"\input{../../notes.md}", ""),
        (r"\input{linked}", "blueprint/src/linked.tex"),
        (r"\usepackage{linked}", "blueprint/src/linked.sty"),
        (r"\includegraphics{linked}", "blueprint/src/linked.png"),
        (r"\cite{a}\bibliography{linked}", "blueprint/src/linked.bib"),
    ],
)
def test_a_file_of_another_kind_is_reported_and_left_out(blueprint, tmp_path, command, link):
    blueprint.write({"blueprint/src/content.tex": THEOREM % command})
    for name in filter(None, [link, "README.md"]):
        (blueprint.root / name).symlink_to(blueprint.root / ".env")
    warnings = blueprint.run("site", "--out", tmp_path / "site", "--no-history").stderr
    assert ("linked" if link else "no LaTeX source") in " ".join(warnings.split())
    assert not any(b"dummysecret" in content for content in files_in(tmp_path / "site").values())


@pytest.mark.parametrize("link", ["obligations/m/README.md", "obligations/templates/site.css"])
def test_a_link_to_a_file_of_another_kind_is_refused(blueprint, tmp_path, link):
    blueprint.write({"obligations/m/mission.toml": '[nodes.t]\nrole = "goal"\nlean = "t"\n'})
    (blueprint.root / link).parent.mkdir(exist_ok=True)
    (blueprint.root / link).symlink_to(blueprint.root / ".env")
    assert link in blueprint.run("site", "--out", tmp_path / "site", code=2).stderr
    assert not (tmp_path / "site").exists()
