// Questions to the whole graph, and the edges that a picture of the answer needs. Nothing here knows the page.
// tracker/reports/graph/edges.py does the same for the pictures that come ready drawn.
"use strict";

function makeQueries(data) {
  const [PLANNED, ACTUAL] = [1, 2];
  const KINDS = ["mixed", "planned", "actual", "both"]; // by those two bits
  const RELATIONS = [PLANNED, ACTUAL, 0]; // 0 is any edge
  const FEW_EDGES = 12;
  const MOST_SINGLES = 120;

  const nodes = data.nodes.map((row) => ({ ...row, home: data.homes[row.home], finished: data.settled.includes(row.status), users: [] }));
  for (const node of nodes) {
    node.kinds = new Map(node.uses.map(([at, kind]) => [nodes[at], KINDS.indexOf(kind)]));
    node.uses = [...node.kinds.keys()];
    for (const used of node.uses) used.users.push(node);
  }
  const byId = new Map(nodes.map((node) => [node.id, node]));

  function reach(starts, next) {
    const found = new Set(starts);
    for (const each of found) for (const other of next(each)) found.add(other);
    return found;
  }

  const usesBy = (relation) => (node) => (relation ? node.uses.filter((used) => node.kinds.get(used) & relation) : node.uses);

  const usesInLean = (user, used) => Boolean(user.kinds.get(used) & ACTUAL);

  // The holes and axioms that the node's page lists, and the nodes on the way to them. These follow Lean's
  // declarations, since a node may name several. What is not stated yet has only the plan to follow.
  function blockers(centre) {
    const lean = data.lean.map(([restsOn, cause, owner, mayRestOn]) => ({ restsOn, cause, owner: nodes[owner], mayRestOn }));
    const planned = [...reach([centre], (node) => (node.status === "unstated" ? usesBy(PLANNED)(node).filter((used) => !used.finished) : []))];
    const unstated = planned.filter((node) => node.status === "unstated");
    const starts = planned.flatMap((node) => node.lean);
    const certain = reach(starts, (at) => lean[at].restsOn);
    const beneath = [...reach(starts, (at) => [...lean[at].restsOn, ...lean[at].mayRestOn])];

    // A declaration that several nodes name is drawn once, if possible as the node that has its task.
    const used = reach([centre], (node) => node.uses);
    const naming = new Map(beneath.map((at) => [at, []]));
    for (const node of used) for (const at of node.lean) if (!node.folded) naming.get(at)?.push(node);
    const nodeOf = (at) => [centre, lean[at].owner].find((node) => naming.get(at).includes(node)) ?? naming.get(at)[0] ?? (lean[at].cause ? lean[at].owner : undefined);
    const nodesOf = (some) => some.map(nodeOf).filter(Boolean);

    const causes = beneath.filter((at) => lean[at].cause);
    const names = (some) => some.map((at) => lean[at].cause);
    const sure = new Set([centre, ...unstated, ...nodesOf([...certain])]);
    const found = new Set([...sure, ...nodesOf(beneath)]);
    return {
      found,
      likely: new Set([...found].filter((node) => !sure.has(node))),
      causes: [...unstated, ...nodesOf(causes)],
      unstated: unstated.length,
      count: causes.filter((at) => certain.has(at)).length,
      likelyNames: names(causes.filter((at) => !certain.has(at))),
      nameless: names(causes.filter((at) => certain.has(at) && !nodeOf(at))),
      twins: [...new Set([...naming.values()].flat())].filter((node) => !found.has(node)),
      others: [...used].filter((node) => !node.finished && !found.has(node) && !node.lean.some((at) => naming.has(at))),
      isComplete: !planned.some((node) => node.guessed),
    };
  }

  // For each relation, by node: those of `kept` that it uses, directly or through others.
  function contracted(kept) {
    return RELATIONS.map((relation) => {
      const uses = usesBy(relation);
      const ends = (node) => [...reach(uses(node), (used) => (kept.has(used) ? [] : uses(used)))].filter((end) => end !== node && kept.has(end));
      return new Map([...kept].map((node) => [node, new Set(ends(node))]));
    });
  }

  // Drops each edge that the remaining ones imply. One at a time, so that this is safe in cycles too.
  function reduced(relation, beside = () => []) {
    const left = new Map([...relation].map(([node, uses]) => [node, new Set(uses)]));
    const next = (node) => [...left.get(node), ...beside(node)];
    for (const [node, uses] of left) {
      for (const used of [...uses]) {
        uses.delete(used);
        if (!reach([node], next).has(used)) uses.add(used);
      }
    }
    return left;
  }

  const bitsOf = ([planned, actual], user, used) => planned.get(user).has(used) * PLANNED + actual.get(user).has(used) * ACTUAL;

  function edgesOfSingles(singles) {
    const all = contracted(singles);
    const isFew = [...all[2].values()].reduce((sum, uses) => sum + uses.size, 0) <= FEW_EDGES;
    const [planned, actual] = all.slice(0, 2).map((relation) => (isFew ? relation : reduced(relation)));
    const plain = (node) => [...new Set([...planned.get(node), ...actual.get(node)])];
    const mixed = reduced(new Map([...singles].map((node) => [node, [...all[2].get(node)].filter((used) => !bitsOf(all, node, used))])), plain);
    return [...singles].flatMap((user) =>
      [...plain(user), ...mixed.get(user)].map((used) => ({ user, used, kind: KINDS[bitsOf(all, user, used)], indirect: !user.kinds.has(used) })),
    );
  }

  function edgesOfGroups(found, groups) {
    const holder = new Map(groups.flatMap((group) => group.members.map((node) => [node, group])));
    const all = contracted(found);
    const between = new Map();
    for (const [member, uses] of all[2]) {
      const user = holder.get(member) ?? member;
      if (!between.has(user)) between.set(user, new Map());
      for (const end of uses) {
        const used = holder.get(end) ?? end;
        if (used !== user && (user.members || used.members)) between.get(user).set(used, between.get(user).get(used) | bitsOf(all, member, end));
      }
    }
    return [...between].flatMap(([user, uses]) => [...uses].map(([used, bits]) => ({ user, used, kind: KINDS[bits] })));
  }

  // Boxes for all of `found`. While they are too many, the largest part becomes one box, but for the `pinned`.
  function picture(found, pinned, most = MOST_SINGLES) {
    const singles = new Set(nodes.filter((node) => found.has(node)));
    const parts = new Map();
    for (const node of singles) if (!pinned.has(node)) (parts.get(node.home.name) ?? parts.set(node.home.name, []).get(node.home.name)).push(node);
    const groups = [];
    for (const [label, members] of [...parts].sort((one, other) => other[1].length - one[1].length)) {
      if (singles.size <= most || members.length < 2) break;
      groups.push({ id: label, label, members });
      for (const node of members) singles.delete(node);
    }
    const edges = edgesOfSingles(singles);
    const direct = [...singles].reduce((sum, node) => sum + node.uses.filter((used) => used !== node && singles.has(used)).length, 0);
    const implied = direct - edges.filter((edge) => !edge.indirect).length;
    return { boxes: [...singles, ...groups], edges: edges.concat(groups.length ? edgesOfGroups(found, groups) : []), implied };
  }

  return { nodes, byId, reach, usesInLean, blockers, picture };
}
