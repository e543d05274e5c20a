import json
import re
from itertools import combinations
from xml.etree import ElementTree

import networkx
from pygraphviz import AGraph

from tests.site.projects import MARKUP, ODD_IDS, chapters, mission_toml
from tracker.model import Status
from tracker.reports.graph.boxes import boxes_for
from tracker.reports.graph.layout import lay_out
from tracker.reports.graph.view import Vertex, View

SVG = "{http://www.w3.org/2000/svg}"


def graph(folder, *arguments):
    document = json.loads(folder.run("graph", "--format", "json", *arguments).stdout)
    edges = {(edge["from"], edge["to"]): (edge["planned"], edge["actual"]) for edge in document["edges"]}
    return {node["id"]: node["status"] for node in document["nodes"]}, edges


def test_planned_and_actual_edges_differ(sums):
    nodes, edges = graph(sums)
    assert (nodes["sums/main"], nodes["sums/double-eq"]) == ("conditional", "proved")
    assert edges["sums/le-square", "sums/main"] == (True, True)
    assert edges["sums/le-square", "sums/wrong"] == (True, False)
    assert edges["sums/double", "later/blocked"] == (False, True)
    dot = AGraph(string=sums.run("graph").stdout)
    assert {(used, user) for used, user in dot.edges()} == set(edges)
    assert dot.get_edge("sums/le-square", "sums/wrong").attr["style"] == "dashed"


def test_graphml_has_the_nodes_and_edges_of_the_json(unbuilt, odd):
    nodes, edges = graph(unbuilt)
    read = networkx.parse_graphml(unbuilt.run("graph", "--format", "graphml").stdout)
    assert dict(read.nodes(data="status")) == nodes
    assert {(used, user): (it["planned"], it["actual"]) for used, user, it in read.edges(data=True)} == edges
    read = networkx.parse_graphml(odd.run("graph", "--format", "graphml").stdout)
    assert len(read) == len(ODD_IDS) + 2
    assert any(label.startswith(MARKUP[:40]) for _, label in read.nodes(data="label"))


def test_finished_lemmas_are_folded_unless_asked_for(unbuilt):
    assert set(graph(unbuilt, "--all")[0]) - set(graph(unbuilt)[0]) == {"sums/helper"}


def test_a_mission_comes_with_what_it_uses_of_others(unbuilt):
    assert {node for node in graph(unbuilt, "later")[0] if node.startswith("sums")} == {
        "sums/main",
        "sums/double",
    }


def test_focus_keeps_ancestors_and_descendants(unbuilt):
    assert set(graph(unbuilt, "--focus", "wrong")[0]) == {"sums/wrong", "sums/le-square"}
    assert set(graph(unbuilt, "--focus", "oracle")[0]) == {"later/oracle", "later/trusted"}


def test_users_text_stays_text_in_every_format(odd):
    count = len(ODD_IDS) + 2
    drawn = AGraph(string=odd.run("graph", "--format", "dot").stdout).draw(format="svg", prog="dot")
    assert sum(each.get("class") == "node" for each in ElementTree.fromstring(drawn).iter()) == count
    svg = ElementTree.fromstring(odd.run("graph", "--format", "svg").stdout)
    titles = [title.text for title in svg.iter(f"{SVG}title")]
    assert len(titles) == count
    assert any(title.startswith(MARKUP[:40]) for title in titles)
    boxes = [line for line in odd.run("graph", "--format", "mermaid").stdout.splitlines() if ":::" in line]
    assert len(boxes) == count
    assert all(re.fullmatch(r'  n\d+\("[^"<>`&\\]*<br>. \w+"\):::\w+', line) for line in boxes)


def test_a_cycle_is_drawn(project):
    nodes = {"a": {"uses": ["b"]}, "b": {"uses": ["a"]}, "c": {"uses": ["c"]}}
    project.write({"obligations/m/mission.toml": mission_toml(nodes)})
    assert project.run("graph", "--format", "svg").stdout.count('class="edge planned"') >= 2


def test_hundreds_of_nodes_are_drawn_by_group(project):
    result = project.write(chapters(9, 50)).run("graph", "--format", "svg")
    titles = [title.text for title in ElementTree.fromstring(result.stdout).iter(f"{SVG}title")]
    assert titles == [f"Topic {number} (50 unstated{', 1 ready' * (number == 0)})" for number in range(9)]
    assert "each box is a goal or group" in result.stderr


def test_mermaid_is_folded_to_its_limits_and_says_so(project):
    def mermaid(nodes):
        result = project.write({"obligations/m/mission.toml": mission_toml(nodes)}).run(
            "graph", "--format", "mermaid"
        )
        assert len(result.stdout) < 50_000 and "Folded to fit" in result.stdout
        return result.stdout.count(":::"), result.stdout.count("-.->"), " ".join(result.stderr.split())

    dense = {f"n{at}": {"uses": [f"n{other}" for other in range(at)]} for at in range(40)}
    boxes, arrows, warning = mermaid(dense)
    assert (boxes, arrows) == (40, 39) and "longer path implies" in warning
    wordy = {f"n{at}": {"title": f"{at} " + "word " * 39, "uses": ["n0"] * (at > 0)} for at in range(270)}
    boxes, arrows, warning = mermaid(wordy)
    assert (boxes, arrows) == (3, 2) and "270 nodes are folded into 3 groups" in warning


def test_long_labels_that_differ_at_the_end_read_differently():
    long = "A title that goes on and on, for more lines than any box has room for"
    labels = [f"{long} (1 of 2)", f"{long} (2 of 2)", f"{long} a", f"{long} b"]
    vertices = [Vertex(id=f"m/{at}", label=it, status=Status.OPEN, role="") for at, it in enumerate(labels)]
    assert len({(*box.lines, box.note) for box in boxes_for(vertices)}) == 4


def test_boxes_lie_apart_and_inside_the_picture():
    names = [f"{'word ' * (number % 7)}{number}" for number in range(60)]
    edges = {name: {names[at // 3]: "both"} if at % 4 and at > 9 else {} for at, name in enumerate(names)}
    vertices = [Vertex(id=name, label=name, status=Status.OPEN, role="milestone") for name in names]
    layout = lay_out(View("t", vertices, edges))
    assert len(layout.arrows) == sum(map(len, edges.values()))
    for box in layout.boxes:
        assert 0 < box.x < layout.width - box.width and 0 < box.y < layout.height - box.height
    for one, other in combinations(layout.boxes, 2):
        beside = one.x + one.width < other.x or other.x + other.width < one.x
        assert beside or one.y + one.height < other.y or other.y + other.height < one.y
