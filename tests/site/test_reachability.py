"""On random graphs, no picture shows a dependency that is not there, or hides one that is."""

from itertools import permutations

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.files import templates_dir
from tracker.model import Node, PlannedNode, Status
from tracker.reports.graph import layout
from tracker.reports.graph.edges import Graph
from tracker.reports.graph.view import connect, group, neighbours, single

RELATIONS = [{"planned", "both"}, {"actual", "both"}, {"planned", "actual", "both", "mixed"}]
STATUSES = [Status.OPEN, Status.CONDITIONAL, Status.PROVED]


@st.composite
def graphs(draw):
    """The edges, and each node's part and status. Half of the graphs may have cycles."""
    random = draw(st.randoms(use_true_random=True))
    names = [f"m/{number}" for number in range(draw(st.integers(2, 22)))]
    density, backwards = draw(st.sampled_from([0.1, 0.2, 0.5])), draw(st.sampled_from([0, 0.04]))
    edges = {
        name: {
            other: random.choice(["planned", "actual", "both"])
            for there, other in enumerate(names)
            if random.random() < (density if there < here else backwards)
        }
        for here, name in enumerate(names)
    }
    return edges, {it: random.choice("ABCD") for it in names}, {it: random.choice(STATUSES) for it in names}


def digraph(edges, kinds):
    return networkx.DiGraph(
        {key: [it for it, kind in uses.items() if kind in kinds] for key, uses in edges.items()}
    )


def check_singles(edges, singles, drawn):
    among = {key: {it: drawn[key, it] for it in singles if (key, it) in drawn} for key in singles}
    for kinds in RELATIONS:
        whole, picture = digraph(edges, kinds), digraph(among, kinds)
        for key in singles:
            assert networkx.descendants(picture, key) == networkx.descendants(whole, key) & set(singles)


def check_group_edge(edges, users, used, kind):
    for kinds in RELATIONS:
        assert (kind in kinds) == any(edges[one].get(other) in kinds for one in users for other in used)


def ready_drawn_views(edges, parts):
    """The whole, the map, and each part with its neighbours, grouped and not."""
    plan = PlannedNode(id="", role="milestone", file="", line=0)
    nodes = {
        key: Node(id=key[2:], mission="m", plan=plan, declared=True, status=Status.OPEN, evidence="source")
        for key in edges
    }
    graph = Graph(edges)
    members = {
        part: [nodes[key] for key in edges if parts[key] == part] for part in sorted({*parts.values()})
    }
    yield connect("", [single(node, node.id) for node in nodes.values()], graph)
    yield connect("", [group(*each) for each in members.items()], graph)
    for own in members.values():
        for few in (0, 99):
            others = neighbours(own, nodes, graph, str, lambda node: parts[node.full_id], few=few)
            keys = {node.full_id for node in own}
            adjacent = {it for key in keys for it in [*edges[key], *graph.users[key]]}
            assert {key for it in others for key in it.members or [it.id]} == adjacent - keys
            yield connect("", [single(node, node.id) for node in own] + others, graph)


@settings(max_examples=200)
@given(graphs())
def test_ready_drawn_pictures(case):
    edges, parts, _ = case
    for view in ready_drawn_views(edges, parts):
        drawn = {(user, used): kind for user, uses in view.edges.items() for used, kind in uses.items()}
        check_singles(edges, [it.id for it in view.vertices if not it.members], drawn)
        for user, used in permutations(view.vertices, 2):
            kind = drawn.get((user.id, used.id))
            if user.members or used.members:
                if (user.outside and used.outside) or user.side == "used" or used.side == "user":
                    assert kind is None
                else:
                    check_group_edge(edges, user.members or [user.id], used.members or [used.id], kind)


def test_edges_past_the_budget_for_routing_are_drawn_all_the_same(monkeypatch):
    monkeypatch.setattr(layout, "_MAX_EDGES", 3)
    edges = {f"m/{at}": {f"m/{other}": "both" for other in range(4) if at > 3} for at in range(8)}
    whole = next(ready_drawn_views(edges, dict.fromkeys(edges, "A")))
    assert [len(arrow.curve) >= 4 for arrow in layout.lay_out(whole).arrows] == [True] * 16


_ANSWERS = """([data, states]) => {
  const queries = makeQueries(data);
  const picture = queries.picture;
  return [99, 3].flatMap((most) => states.map((state) => {
    const views = makeViews({ ...queries, picture: (found, pinned) => picture(found, pinned, most) }, {});
    const { boxes, edges } = views.answer(state, { nodes: new Set(queries.nodes), title: "" }).picture;
    const sized = new Map(boxes.map((box) => [box, { width: 50, height: 20 }]));
    const arrows = edges.map((edge) => ({ ...edge, from: edge.user.id, to: edge.used.id,
      user: sized.get(edge.user), used: sized.get(edge.used) }));
    const { paths } = arrange([...sized.values()], arrows, { width: 900, height: 500 });
    const drawn = arrows.filter((arrow) => !/NaN|undefined/.test(paths.get(arrow)));
    return [state, boxes.map((box) => [box.id, box.members?.map((it) => it.id)]),
      drawn.map((it) => [it.from, it.to, it.kind])];
  }));
}"""


def through_hidden(edges, found):
    """The edges of those found, where a path through other nodes counts as one."""
    result = {key: {} for key in found}
    for kind, kinds in zip(("planned", "actual", "mixed"), RELATIONS, strict=True):
        whole = digraph(edges, kinds)
        for key in found:
            onwards = whole.edge_subgraph(it for it in whole.edges if it[0] == key or it[0] not in found)
            for end in networkx.descendants(onwards, key) & found if key in onwards else ():
                earlier = result[key].get(end)
                result[key][end] = kind if not earlier else "both" if kind == "actual" else earlier
    return result


def test_pictures_made_in_the_browser(browser):
    page = browser.new_page()
    for name in ("query", "views", "arrange"):
        page.add_script_tag(path=templates_dir() / "site" / f"{name}.js")

    @settings(max_examples=100)
    @given(graphs(), st.integers(0, 99))
    def check(case, number):
        edges, parts, statuses = case
        names = list(edges)
        centre, whole = names[number % len(names)], digraph(edges, RELATIONS[2])
        nodes = [
            {"id": key, "status": statuses[key], "home": "ABCD".index(parts[key])}
            | {"uses": [[names.index(used), kind] for used, kind in edges[key].items()]}
            for key in names
        ]
        data = {"nodes": nodes, "homes": [{"name": name} for name in "ABCD"], "settled": ["proved"]}
        scopes = {"uses": networkx.descendants(whole, centre), "users": networkx.ancestors(whole, centre)}
        focuses = [{"focus": focus, "of": centre} for focus in scopes]
        filters = [{"status": "open"}, {"status": "open,proved"}, {"fold": "1"}]
        states = [*focuses, *filters, *(one | other for one in focuses for other in filters)]
        for state, boxes, arrows in page.evaluate(_ANSWERS, [data, states]):
            drawn = {(user, used): kind for user, used, kind in arrows}
            found = {key for name, members in boxes for key in members or [name]}
            if "fold" not in state:
                scope = scopes.get(state.get("focus"), names)
                wanted = {key for key in scope if statuses[key] in state.get("status", statuses[key])}
                assert found == wanted | ({centre} if "focus" in state else set())
            check_singles(edges, [name for name, members in boxes if not members], drawn)
            grouped = [(one, other) for one, other in permutations(boxes, 2) if one[1] or other[1]]
            visible = through_hidden(edges, found) if grouped else {}
            for (user, users), (used, members) in grouped:
                check_group_edge(visible, users or [user], members or [used], drawn.get((user, used)))

    check()
