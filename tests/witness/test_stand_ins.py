"""A witness that tests something in its statement's place says so wherever it is shown."""

from tests.witness.support import HEADER, results

FILES = {
    "obligations/m/mission.toml": '[nodes.limit]\nrole = "goal"\n[nodes.plain]\nrole = "goal"\n',
    "obligations/m/witness.py": f"""{HEADER}
@witness("limit", n=range(1, 9), stand_in="a <b>finite</b> rate")
def limit(n):
    at_most(1 / n**2, 1 / n)

@witness("plain", stand_in=range(3))
def plain(stand_in):
    less(stand_in, 3)
""",
}


def test_the_label_reaches_the_terminal_json_and_the_pages(project, tmp_path):
    found = results(project.write(FILES))
    assert [it["stand_in"] for it in found.values()] == ["a <b>finite</b> rate", None]
    assert [it["witness"].get("stand_in") for it in project.nodes().values()] == [
        "a <b>finite</b> rate",
        None,
    ]
    for command in (["witness"], ["witness", "limit"], ["show", "limit"]):
        assert "stand-in: all 8 cases" in project.run(*command).stdout
    assert "stand-in" not in project.run("show", "plain").stdout
    project.run("site", "--out", tmp_path / "site")
    pages = [it.read_text(encoding="utf-8") for it in (tmp_path / "site").rglob("*.html")]
    assert any("it tests a &lt;b&gt;finite&lt;/b&gt; rate" in page for page in pages)


def test_a_refuted_stand_in_is_labelled_too(project):
    project.write(
        FILES | {"obligations/m/witness.py": FILES["obligations/m/witness.py"].replace("at_most", "less")}
    )
    assert results(project, code=1)["m/limit"]["message"].startswith("stand-in: 1 < 1 is false")


def test_the_label_is_a_text(project):
    witness = FILES["obligations/m/witness.py"].replace('"a <b>finite</b> rate"', "True")
    project.write(FILES | {"obligations/m/witness.py": witness})
    assert "`stand_in` is a text" in results(project, code=1)["m/limit"]["message"]
