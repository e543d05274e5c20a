// The graph's side panel. A node's own text comes from a file, and its neighbours from the whole graph.
"use strict";

// `addressOf` gives the address of the view with a node selected.
function makePanel(panel, { queries, signs, plural, addressOf }) {
  const MOST_LISTED = 300;
  const { element } = site;
  const body = panel.lastElementChild;
  let wanted; // the node that was asked for last

  function list(nodes, remarkOn = () => "") {
    const row = (node) =>
      element(
        "li",
        {},
        element("span", { className: `sign ${node.status}`, title: node.status }, signs[node.status]),
        element("a", { href: addressOf(node) }, node.label),
        ...[node.ready && "ready", remarkOn(node)].filter(Boolean).map((text) => element("span", { className: "tag" }, text)),
      );
    return element("ul", { className: "links" }, ...nodes.slice(0, MOST_LISTED).map(row));
  }

  function showGroup(box) {
    wanted = undefined;
    panel.dataset.node = "";
    if (!box) return body.replaceChildren();
    const { label, members } = box;
    body.replaceChildren(
      element("h3", {}, element("a", { href: site.root + members[0].home.page }, label)),
      element("p", { className: "muted" }, `This box stands for ${plural(members.length, "node")}${members.length > MOST_LISTED ? `, of which these are the first ${MOST_LISTED}` : ""}.`),
      list(members),
    );
  }

  // Links to the direct neighbours, so that the keyboard need not pass every box on the way to one.
  function neighbours(node) {
    const isPartly = (user, used) => user.status === "proved" && !used.finished && queries.usesInLean(user, used);
    const sides = [
      ["Uses", node.uses, (used) => isPartly(node, used) && "only its proved part"],
      ["Used by", node.users, (user) => isPartly(user, node) && "only the proved part"],
    ];
    return sides.flatMap(([title, others, remarkOn]) => {
      const named = others.filter((other) => !other.folded && other !== node).sort((one, other) => one.finished - other.finished);
      return named.length ? [element("h4", {}, title), list(named, remarkOn)] : [];
    });
  }

  function showStandIn(node, ...message) {
    panel.dataset.node = "";
    body.replaceChildren(element("h3", {}, element("a", { href: site.root + node.page }, node.label)), ...message);
  }

  // Says whether the panel now has the node's own text.
  async function showNode(node) {
    wanted = node;
    if (!window.panels?.[node.id]) {
      showStandIn(node, element("p", { className: "muted" }, "Loading…"));
      await site.load(node.home.panels).catch(() => {});
      if (wanted !== node) return false;
    }
    if (!window.panels?.[node.id]) {
      const retry = element("button", {}, "Try again");
      retry.dataset.do = "retry";
      showStandIn(node, element("p", { className: "notice" }, "Its details did not load. ", retry), ...neighbours(node));
      return false;
    }
    if (panel.dataset.node !== node.id) {
      panel.dataset.node = node.id;
      body.innerHTML = window.panels[node.id].replaceAll("\ufdd0", site.root);
      panel.scrollTop = 0;
      site.fitFormulas(body);
    }
    body.querySelector(".neighbours")?.replaceChildren(...neighbours(node));
    return true;
  }

  return { showNode, showGroup };
}
