// What an address asks of the graph:
// #node=ID&focus=uses|users|blockers&of=ID&status=open,unstated&ready=1&fold=1&lemmas=1&group=NAME&q=words
// `node` or `group` has the panel. The focus is on `of`, or without that on `node`.
"use strict";

function makeViews(queries, signs) {
  const FIELDS = ["node", "group", "focus", "of", "status", "ready", "fold", "lemmas", "q"];
  const FOCUSES = ["uses", "users", "blockers"];
  const MOST_PINNED = 60;
  const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const statusesOf = (state) => state.status?.split(",").filter(Boolean) ?? [];

  // The state without what cannot be followed, and a sentence on each such thing.
  function checked(asked) {
    const state = { ...asked };
    const faults = [];
    const drop = (field, why) => {
      faults.push(why);
      delete state[field];
    };
    for (const field of Object.keys(state)) if (!FIELDS.includes(field)) drop(field, `There is no filter “${field}”.`);
    for (const field of ["node", "of"]) {
      if (state[field] && !queries.byId.has(state[field])) drop(field, `The graph has no node “${state[field]}”. It may have been renamed, or be a finished lemma that no plan names.`);
    }
    if (state.focus && !FOCUSES.includes(state.focus)) drop("focus", `There is no focus “${state.focus}”; there are ${FOCUSES.join(", ")}.`);
    if (state.focus && !(asked.of ? state.of : state.node)) drop("focus", "The focus needs a node.");
    for (const status of statusesOf(state)) if (!Object.hasOwn(signs, status)) faults.push(`There is no status “${status}”.`);
    state.status = statusesOf(state).filter((status) => Object.hasOwn(signs, status)).join();
    state.of = state.focus ? state.of || state.node : "";
    return [state, faults];
  }

  const someOf = (names) => `${names.slice(0, 5).join(", ")}${names.length > 5 ? `, and ${names.length - 5} more` : ""}`;

  // Without a build the answer is a lower bound, and nothing is said to be absent.
  function blockersOf(centre) {
    const { found, likely, causes, unstated, count, likelyNames, nameless, twins, others, isComplete } = queries.blockers(centre);
    const reasons = [
      count && `${isComplete ? "" : "At least "}${count} ${count === 1 ? "declaration has" : "declarations have"} a hole, an extra axiom or another fault`,
      unstated && `${plural(unstated, "node")} not stated`,
    ];
    const nothing = { proved: "Nothing: it is proved.", cited: "It is proved elsewhere." }[centre.status] ?? "No hole or extra axiom is seen for certain; Lean has not confirmed it.";
    const remarks = [
      count || unstated ? `${reasons.filter(Boolean).join("; ")}.` : nothing,
      likelyNames.length && `Likely too, by uses guessed from the source: ${someOf(likelyNames)}.`,
      nameless.length && `Not nodes, so only on its page: ${someOf(nameless)}.`,
      twins.length && `The same Lean as a node here, so not drawn again: ${someOf(twins.map((node) => `“${node.label}”`))}.`,
      others.length && `“What it uses” has ${plural(others.length, "more unfinished node")}${isComplete ? ", on which its Lean does not rest yet" : ". Only a build can tell what else its Lean rests on"}.`,
    ];
    return { found, likely, near: causes, kept: causes, title: `What keeps “${centre.label}” from being proved`, remarks: remarks.filter(Boolean) };
  }

  function focusOn(centre, { focus, lemmas }) {
    if (focus === "blockers") return blockersOf(centre);
    const isShown = (node) => lemmas || !node.folded;
    const found = new Set([...queries.reach([centre], (node) => node[focus])].filter((node) => node === centre || isShown(node)));
    const title = focus === "uses" ? `What “${centre.label}” uses` : `What uses “${centre.label}”`;
    return { found, near: centre[focus].filter(isShown), title, remarks: [] };
  }

  // `onPage` are the nodes of the ready-drawn picture. A focus takes no notice of them.
  function answer(state, onPage) {
    const centre = queries.byId.get(state.of);
    const statuses = statusesOf(state);
    const { found, near, title, remarks, likely, kept = [] } = centre ? focusOn(centre, state) : { found: onPage.nodes, near: [], title: onPage.title, remarks: [] };
    const scope = [...found];
    if (!centre && !statuses.length && !state.ready && !state.fold) return { scope };
    // Folding keeps the top of each finished part: a goal, or what open work uses directly.
    const isTop = (node) => node.role === "goal" || node.users.some((user) => found.has(user) && !user.finished);
    const passes = (node) => (!statuses.length || statuses.includes(node.status)) && (!state.ready || node.ready) && (!state.fold || !node.finished || isTop(node));
    const others = scope.filter((node) => node !== centre);
    // A filter thins out the way to the holes, and never hides the holes themselves.
    const unfiltered = new Set(kept.filter((node) => node !== centre && !passes(node)));
    if (unfiltered.size) remarks.push(`${plural(unfiltered.size, "node")} with such a fault ${unfiltered.size === 1 ? "is" : "are"} drawn despite the filter.`);
    const passing = others.filter((node) => unfiltered.has(node) || passes(node));
    const shown = new Set([...passing, ...(centre ? [centre] : [])]);
    const selected = queries.byId.get(state.node);
    if (selected && !shown.has(selected)) remarks.push(`“${selected.label}” is drawn only because it is selected.`);
    if (selected) shown.add(selected);
    const picture = queries.picture(shown, new Set([centre, selected, ...(near.length <= MOST_PINNED ? near : [])]));
    const grouped = picture.boxes.flatMap((box) => box.members ?? []).length;
    const count = `${passing.length < others.length ? `${passing.length.toLocaleString("en")} of ` : ""}${plural(others.length, "node")}`;
    const heading = `${title}: ${count}${state.focus === "blockers" ? " beneath it" : ""}${grouped ? `, ${grouped.toLocaleString("en")} of them in groups` : ""}.`;
    return { scope, centre, picture: { ...picture, likely }, caption: [heading, ...remarks].join(" ") };
  }

  return { checked, answer, statusesOf, plural };
}
