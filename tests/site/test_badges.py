import json
from xml.etree import ElementTree

from tests.site.projects import files_in


def messages(folder):
    endpoints = {name: json.loads(text) for name, text in files_in(folder).items() if name.endswith(".json")}
    return {name.removesuffix(".json"): it["message"] for name, it in endpoints.items() if "message" in it}


def test_badges_per_mission_and_overall(sums, tmp_path):
    printed = sums.run("badge", "--out", tmp_path, "--url", "https://example.org/my badges/").stdout
    assert messages(tmp_path) == {
        "progress": "2/8 proved",
        "holes": "3",
        "witnesses": "1 refuted",
        "sums/progress": "2/5 proved",
        "sums/holes": "2",
        "sums/witnesses": "1 refuted",
        "later/progress": "0/3 proved",
        "later/holes": "1",
        "later/witnesses": "3/4 supported",
    }
    assert json.loads((tmp_path / "holes.json").read_text()).keys() == {
        "schemaVersion",
        "label",
        "message",
        "color",
    }
    assert "2/8 proved" in ElementTree.parse(tmp_path / "progress.svg").getroot().itertext()
    assert "![sums progress](https://example.org/my%20badges/sums/progress.svg)" in printed
    assert files_in(tmp_path) == files_in(sums.site / "badges")


def test_source_evidence_never_says_proved(unbuilt):
    folder = unbuilt.site / "badges"
    assert messages(folder)["progress"] == "2/8 with no hole seen, unchecked"
    assert messages(folder)["holes"] == "3 in source"
    assert not any(b"proved" in text for text in files_in(folder).values())


def test_a_missions_name_stays_text(project):
    project.write({"obligations/a&b {{ value }}/mission.toml": ""})
    printed = project.run("badge", "--out", "badges").stdout
    [picture] = (project.root / "badges").glob("*/holes.svg")
    texts = [text.replace("\u200b", "") for text in ElementTree.parse(picture).getroot().itertext()]
    assert "a&b {{ value }} open holes" in texts
    assert f"]({picture.relative_to(project.root).as_posix()})" in printed
