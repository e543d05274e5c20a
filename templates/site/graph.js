// The graph's search, filters, folding, focus and side panel. The whole view is in the address:
// #node=mission/id&focus=uses|users&status=open,unstated&fold=1&q=words
"use strict";

(() => {
  const graph = document.querySelector("#graph");
  const part = (selector) => graph.querySelector(selector);
  const [canvas, svg, edgeLayer, panel, search] = [".canvas", ".canvas svg", "g.edges", ".panel", ".finder input"].map(part);
  const data = JSON.parse(part("script").textContent);
  const viewport = makeViewport(canvas);
  const isMap = graph.dataset.kind === "map";
  const BANNER = 34;

  const boxes = [...svg.querySelectorAll(".node")].map((element, index) => {
    const [x, y] = element.getAttribute("transform").match(/-?\d+/g).map(Number);
    const [width, height] = ["width", "height"].map((name) => Number(element.querySelector(".box").getAttribute(name)));
    return { element, id: element.dataset.id, x, y, width, height, uses: [], users: [], ...data.boxes[index] };
  });
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const panels = new Map([...graph.querySelectorAll("template")].map((each) => [each.dataset.node, each]));
  const edges = data.edges.map(([user, used, kind]) => ({ user: boxes[user], used: boxes[used], kind, ends: `${user} ${used}` }));
  for (const { user, used } of edges) {
    user.uses.push(used);
    used.users.push(user);
  }
  const asBuilt = { viewBox: svg.getAttribute("viewBox"), paths: [...edgeLayer.children] };
  let state = {};
  let visible = boxes;

  // The boxes are sized for Arial. Where a wider font stands in for it, lines are narrowed to fit.
  function fitLabels() {
    const lines = boxes.flatMap((box) => [...box.element.querySelectorAll("text")].map((text) => [text, box.width - text.getAttribute("x") - 5]));
    for (const [text, room] of lines.filter(([text, room]) => text.getComputedTextLength() > room)) {
      text.setAttribute("textLength", room);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }

  function reach(starts, direction, allowed = () => true) {
    const found = new Set(starts);
    for (const box of found) for (const next of box[direction]) if (allowed(next)) found.add(next);
    return found;
  }

  const chosenStatuses = () => state.status?.split(",").filter(Boolean) ?? [];
  const focused = () => ["uses", "users"].includes(state.focus) && byId.get(state.node);

  function boxesToShow() {
    const statuses = chosenStatuses();
    const inFocus = focused() ? reach([focused()], state.focus) : new Set(boxes);
    // Folding keeps the top of each finished part: a goal, or what open work uses directly.
    const isTop = (box) => !isMap && (box.goal || box.users.some((user) => !user.finished));
    return boxes.filter(
      (box) =>
        box.id === state.node ||
        (inFocus.has(box) &&
          (!statuses.length || box.statuses.some((status) => statuses.includes(status))) &&
          (!state.fold || !box.finished || isTop(box))),
    );
  }

  // Without those that a longer path implies.
  function edgesAmong(shown) {
    const within = (box) => shown.has(box);
    const below = new Map([...shown].map((box) => [box, reach(box.uses.filter(within), "uses", within)]));
    const implied = ({ user, used }) =>
      user.uses.some((other) => other !== used && below.get(other)?.has(used) && !below.get(other).has(user) && !below.get(used).has(other));
    return edges.filter((edge) => within(edge.user) && within(edge.used) && edge.user !== edge.used && !implied(edge));
  }

  function edgePath([edge, d]) {
    const path = document.createElementNS(svg.namespaceURI, "path");
    const attributes = { d, class: `edge ${edge.kind}`, "data-ends": edge.ends, "marker-end": `url(#head-${edge.kind})` };
    for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, value);
    return path;
  }

  function redraw() {
    const shown = new Set(visible);
    const room = { width: canvas.clientWidth, height: canvas.clientHeight };
    const layout = shown.size < boxes.length && arrange(visible, edgesAmong(shown), data.across, room);
    for (const box of boxes) {
      box.element.classList.toggle("away", !shown.has(box));
      box.element.setAttribute("transform", `translate(${(layout && layout.corners.get(box)) || [box.x, box.y]})`);
    }
    edgeLayer.replaceChildren(...(layout ? [...layout.paths].map(edgePath) : asBuilt.paths));
    svg.setAttribute("viewBox", layout ? `0 ${-BANNER} ${layout.width} ${layout.height + BANNER}` : asBuilt.viewBox);
  }

  // Where a graph too large for the window opens: at the goal that uses the most.
  function mostTelling() {
    const weight = (box) => reach([box], "uses").size + (box.goal ? boxes.length : 0);
    return visible.reduce((best, box) => (!best || weight(box) > weight(best) ? box : best), null);
  }

  function markEdges(box) {
    const number = String(boxes.indexOf(box));
    svg.classList.toggle("pointing", Boolean(box));
    for (const path of edgeLayer.children) path.classList.toggle("near", path.dataset.ends.split(" ").includes(number));
  }

  function showControls(selected) {
    const press = (button, pressed) => button.setAttribute("aria-pressed", Boolean(pressed));
    panel.hidden = !panels.has(selected?.id);
    if (!panel.hidden && panel.dataset.node !== selected.id) {
      panel.dataset.node = selected.id;
      panel.lastElementChild.replaceChildren(panels.get(selected.id).content.cloneNode(true));
      panel.scrollTop = 0;
    }
    for (const button of graph.querySelectorAll("[data-status]")) press(button, chosenStatuses().includes(button.dataset.status));
    for (const button of panel.querySelectorAll("[data-focus]")) press(button, button.dataset.focus === state.focus);
    press(part("[data-do=fold]"), state.fold);
    part(".showing").hidden = !(focused() || state.fold || chosenStatuses().length);
    part(".showing span").textContent = `${visible.length} of ${boxes.length} ${isMap ? "parts" : "nodes"}`;
  }

  function show(next, opening) {
    const [before, hadPanel] = [visible, !panel.hidden];
    state = next;
    visible = boxesToShow();
    const selected = byId.get(state.node);
    showControls(selected);
    for (const box of boxes) box.element.classList.toggle("selected", box === selected);
    const changed = before.length !== visible.length || before.some((box, index) => box !== visible[index]);
    if (changed) redraw();
    if (changed || opening) viewport.open((selected ?? mostTelling())?.element);
    else if (selected) viewport.reveal(selected.element);
    // On a phone the panel covers the lower part of the screen.
    if (selected && (opening || !hadPanel) && getComputedStyle(panel).position === "fixed") canvas.scrollIntoView();
    markEdges(selected);
  }

  function change(changes) {
    show({ ...state, ...changes });
    site.writeState(state);
  }

  async function find(query) {
    const inMission = (node) => node.graph && node.id.startsWith(`${graph.dataset.mission}/`);
    const found = query ? (await site.findNodes(query)).filter((node) => byId.has(node.id) || inMission(node)) : [];
    return [...found.filter((node) => byId.has(node.id)), ...found.filter((node) => !byId.has(node.id))];
  }

  async function markMatches() {
    const query = search.value.trim();
    const found = await find(query);
    if (query !== search.value.trim()) return;
    const marks = new Set(found.map((node) => (isMap ? site.root + node.graph : node.id)));
    for (const box of boxes) box.element.classList.toggle("match", marks.has(isMap ? box.element.getAttribute("href") : box.id));
    svg.classList.toggle("searching", Boolean(query));
  }

  function follow() {
    // Any other fragment is a place on the page.
    if (location.hash && !location.hash.includes("=")) return show(state, true);
    show(site.readState(), true);
    search.value = state.q ?? "";
    markMatches();
  }

  function close() {
    const selected = byId.get(state.node);
    change({ node: "", focus: "" });
    selected?.element.focus({ preventScroll: true });
  }

  const actions = {
    in: () => viewport.zoom(1.3),
    out: () => viewport.zoom(1 / 1.3),
    fit: viewport.fit,
    fold: () => change({ fold: state.fold ? "" : "1" }),
    reset: () => change({ focus: "", status: "", fold: "" }),
    close,
  };
  const keys = { "+": actions.in, "=": actions.in, "-": actions.out, 0: actions.fit, Escape: close };
  const boxAt = (event) => byId.get(event.target.closest(".node")?.dataset.id);

  graph.addEventListener("click", (event) => {
    const { do: action, status, focus } = event.target.closest("button")?.dataset ?? {};
    const [box, statuses] = [boxAt(event), chosenStatuses()];
    if (action) actions[action]();
    if (focus) change({ focus: state.focus === focus ? "" : focus });
    if (status) change({ status: (statuses.includes(status) ? statuses.filter((each) => each !== status) : [...statuses, status]).join() });
    if (box && !isMap && !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      change({ node: box.id });
      if (!event.detail) panel.focus({ preventScroll: true }); // by keyboard
    }
  });
  graph.addEventListener("keydown", (event) => {
    if (event.target !== search && !event.ctrlKey && !event.metaKey) keys[event.key]?.();
  });
  svg.addEventListener("mouseover", (event) => markEdges(boxAt(event) ?? byId.get(state.node)));
  svg.addEventListener("mouseleave", () => markEdges(byId.get(state.node)));
  search.addEventListener("input", () => {
    state.q = search.value.trim();
    site.writeState(state);
    markMatches();
  });
  site.finder(part(".finder"), find, (node) => `${byId.has(node.id) ? "" : site.root + node.graph}#${new URLSearchParams({ node: node.id })}`);
  addEventListener("hashchange", follow);
  fitLabels();
  follow();
})();
