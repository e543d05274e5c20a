// The graph's controls and side panel. The whole view is in the address, and each is a step of the history.
"use strict";

(() => {
  const graph = document.querySelector("#graph");
  const part = (selector) => graph.querySelector(selector);
  const all = (selector) => [...graph.querySelectorAll(selector)];
  const [canvas, svg, panel, search] = [".canvas", ".canvas svg", ".panel", ".finder input"].map(part);
  const [edgeLayer, nodeLayer] = ["g.edges", "g.nodes"].map(part);
  const { signs } = window.wholeGraph;
  const queries = makeQueries(window.wholeGraph);
  const views = makeViews(queries, signs);
  const viewport = makeViewport(canvas, graph.dataset.kind === "map" ? 0.55 : 0.66, rememberSoon);
  const { byId } = queries;
  const panels = makePanel(panel, { queries, signs, plural: views.plural, addressOf: (node) => addressOf({ node: node.id, group: "" }) });
  const SETTLING = 400; // milliseconds: browsers limit how often the history may be written

  const data = JSON.parse(part("script").textContent);
  const groupsOnPage = new Map(Object.entries(data.groups).map(([id, members]) => [id, members.map((each) => byId.get(each))]));
  const ready = {
    viewBox: svg.getAttribute("viewBox"),
    paths: [...edgeLayer.children],
    elements: [...nodeLayer.children],
    implied: data.implied,
    boxes: [...nodeLayer.children].map(({ dataset: { id }, classList }) => {
      const members = classList.contains("part") && groupsOnPage.get(id);
      return members ? { id, label: members[0].home.name, members, isLink: !classList.contains("outside") } : byId.get(id);
    }),
  };
  const ownBoxes = ready.boxes.filter((box, at) => !ready.elements[at].classList.contains("outside"));
  const onPage = { nodes: new Set(ownBoxes.flatMap((box) => box.members ?? box)), title: ["part", "outside"].includes(graph.dataset.kind) ? "In this part" : "In this graph" };
  let state = {};
  let drawn = ready;
  let drawnAs = "";
  let settling;

  const elementOf = (box) => nodeLayer.children[drawn.boxes.indexOf(box)];
  const boxAt = (event) => drawn.boxes[[...nodeLayer.children].indexOf(event.target.closest(".node"))];
  const boxWith = (node) => (drawn.boxes.includes(node) ? node : drawn.boxes.find((box) => box.members?.includes(node)));
  const selectedBox = () => boxWith(byId.get(state.node)) ?? drawn.boxes.find((box) => box.members && box.id === state.group);
  const addressOf = (changes) => site.address(written({ ...state, ...changes }));
  const written = (each) => ({ ...each, of: each.focus && each.of !== each.node ? each.of : "" });

  // The boxes are sized for Arial. Where a wider font stands in for it, lines are narrowed to fit.
  function fitLabels() {
    const lines = all(".node > text").map((text) => [text, text.parentNode.querySelector(".box").getAttribute("width") - text.getAttribute("x") - 5]);
    for (const [text, room] of lines.filter(([text, room]) => text.getComputedTextLength() > room)) {
      text.setAttribute("textLength", room);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }

  // Says whether the picture changed.
  function draw({ picture, centre }) {
    const key = picture ? JSON.stringify([centre?.id, picture.likely?.size, picture.boxes.map((box) => [box.id, box.members?.length])]) : "";
    if (key === drawnAs) return false;
    [drawn, drawnAs] = [picture ?? ready, key];
    if (picture) {
      const here = (centre ?? (graph.dataset.kind === "map" ? null : ownBoxes[0]))?.home.name;
      drawPicture(svg, picture, { signs, here, room: { width: canvas.clientWidth, height: canvas.clientHeight } });
      fitLabels();
    } else {
      edgeLayer.replaceChildren(...ready.paths);
      nodeLayer.replaceChildren(...ready.elements);
      svg.setAttribute("viewBox", ready.viewBox);
    }
    return true;
  }

  function markEdges(box) {
    const number = String(drawn.boxes.indexOf(box));
    svg.classList.toggle("pointing", Boolean(box));
    for (const path of edgeLayer.children) path.classList.toggle("near", path.dataset.ends.split(" ").includes(number));
  }

  async function fillPanel() {
    const [node, box] = [byId.get(state.node), selectedBox()];
    panel.hidden = !node && !box;
    if (!node) return panels.showGroup(box);
    if (!(await panels.showNode(node)) || state.node !== node.id) return;
    for (const button of panel.querySelectorAll("[data-focus]")) press(button, state.of === node.id && button.dataset.focus === state.focus);
    panel.querySelector(".home").hidden = ownBoxes.includes(node);
  }

  const press = (button, pressed) => button.setAttribute("aria-pressed", Boolean(pressed));

  function showControls({ scope, caption }, faults) {
    const [chosen, present] = [views.statusesOf(state), new Set(scope.map((node) => node.status))];
    for (const button of all("[data-status]")) {
      press(button, chosen.includes(button.dataset.status));
      button.hidden = !present.has(button.dataset.status) && !chosen.includes(button.dataset.status);
    }
    press(part("[data-do=ready]"), state.ready);
    part("[data-do=ready]").hidden = !state.ready && !scope.some((node) => node.ready);
    press(part("[data-do=fold]"), state.fold);
    part(".showing").hidden = !caption;
    part(".showing span").textContent = caption ?? "";
    part(":scope > .notice").hidden = !faults.length;
    part(":scope > .notice").textContent = faults.join(" ");
  }

  function showLegend() {
    for (const entry of all("[data-if]")) entry.hidden = !svg.querySelector(entry.dataset.if);
    part(".implied").hidden = !drawn.implied;
    part(".implied span").textContent = views.plural(drawn.implied, "edge");
  }

  // Another tab shows the same selection and filters. A focus would make all tabs look the same.
  function linkTabs() {
    for (const link of document.querySelectorAll(".tabs a")) link.hash = addressOf({ focus: "", group: "", lemmas: "" });
  }

  // Where a graph too large for the window opens: at the main goal, else at what uses the most.
  function mostTelling() {
    const weight = (box) => (box.members ? 0 : queries.reach([box], (node) => node.uses).size);
    const own = drawn === ready ? ownBoxes : drawn.boxes;
    const goal = boxWith(byId.get(graph.dataset.goal));
    return own.includes(goal) ? goal : own.map((box) => [weight(box), box]).sort((one, other) => other[0] - one[0])[0]?.[1];
  }

  // Each step of the history keeps its zoom and position, for Back, Forward and a reload.
  function remember() {
    clearTimeout(settling);
    history.replaceState({ view: viewport.view() }, "");
  }

  function rememberSoon() {
    clearTimeout(settling);
    settling = setTimeout(remember, SETTLING);
  }

  function show(asked, opening) {
    const remembered = history.state?.view;
    const [next, faults] = views.checked(asked);
    state = next;
    const answer = views.answer(state, onPage);
    showControls(answer, faults);
    panel.hidden = !state.node && !state.group;
    const changed = draw(answer);
    const selected = selectedBox();
    fillPanel();
    showLegend();
    linkTabs();
    for (const [at, box] of drawn.boxes.entries()) {
      nodeLayer.children[at].classList.toggle("selected", box === selected);
      nodeLayer.children[at].classList.toggle("centre", box === answer.centre);
    }
    const subject = elementOf(selected ?? answer.centre);
    if (remembered) viewport.restore(remembered);
    else if (changed || opening) viewport.open(subject ?? elementOf(mostTelling()));
    else if (selected) viewport.reveal(subject);
    if (subject && !remembered && (selected || changed || opening)) viewport.bringOnScreen(subject, panel, changed);
    markEdges(selected);
    markMatches();
    remember();
  }

  function change(changes) {
    remember();
    const address = addressOf(changes);
    if (address !== addressOf({})) site.writeState(written({ ...state, ...changes }), { asStep: true });
    show(site.readState());
  }

  // Those in the picture first.
  async function find(query) {
    const found = query ? (await site.search(query)).filter((row) => (row.id ? byId.has(row.id) : ["mission", "part of the graph"].includes(row.kind))) : [];
    const isNear = (row) => !row.id || boxWith(byId.get(row.id));
    return [...found.filter(isNear), ...found.filter((row) => !isNear(row))];
  }

  // A search keeps the filters and the focus. With neither, it goes to a page that draws the node.
  function addressOfResult(row) {
    if (!row.id) return site.root + row.page + addressOf({ node: "", group: "", focus: "", q: "" });
    const node = byId.get(row.id);
    return (drawn !== ready || drawn.boxes.includes(node) ? "" : site.root + node.home.page) + addressOf({ node: node.id, group: "", q: "" });
  }

  async function markMatches() {
    const query = search.value.trim();
    const found = await find(query);
    if (query !== search.value.trim()) return;
    const [ids, pages] = [new Set(found.map((row) => row.id)), new Set(found.map((row) => row.page))];
    const isMatch = (box) => (box.members ? box.members.some((node) => ids.has(node.id) || pages.has(node.home.page)) : ids.has(box.id));
    for (const [at, box] of drawn.boxes.entries()) nodeLayer.children[at].classList.toggle("match", isMatch(box));
    svg.classList.toggle("searching", Boolean(query));
  }

  function follow(opening) {
    const asked = site.readState();
    search.value = asked.q ?? "";
    const before = state.node;
    show(asked, opening);
    if (state.node && state.node !== before) panel.focus({ preventScroll: true });
  }

  function close() {
    const selected = selectedBox();
    change({ node: "", group: "" });
    (elementOf(selected) ?? canvas).focus({ preventScroll: true });
  }

  const UNFILTERED = { status: "", ready: "", fold: "" };
  const actions = {
    in: () => viewport.zoom(1.3),
    out: () => viewport.zoom(1 / 1.3),
    fit: viewport.fit,
    fold: () => change({ fold: state.fold ? "" : "1" }),
    ready: () => change({ ready: state.ready ? "" : "1" }),
    reset: () => change({ focus: "", ...UNFILTERED, lemmas: "" }),
    retry: () => (panel.focus({ preventScroll: true }), fillPanel()),
    close,
  };
  const keys = { "+": actions.in, "=": actions.in, "-": actions.out, 0: actions.fit, Escape: close };

  graph.addEventListener("click", (event) => {
    const { do: action, status, focus } = event.target.closest("button")?.dataset ?? {};
    const [box, statuses] = [boxAt(event), views.statusesOf(state)];
    if (action) actions[action]();
    if (focus) {
      const isOn = state.focus === focus && state.of === state.node;
      // A question about blockers is answered in full, whatever was filtered before.
      change({ ...(focus === "blockers" && !isOn ? UNFILTERED : {}), focus: isOn ? "" : focus, of: state.node, lemmas: !isOn && graph.dataset.kind === "lemmas" ? "1" : "" });
    }
    if (status) change({ status: (statuses.includes(status) ? statuses.filter((each) => each !== status) : [...statuses, status]).join() });
    if (box && !box.isLink && !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      change(box.members ? { node: "", group: box.id } : { node: box.id, group: "" });
      if (!event.detail) panel.focus({ preventScroll: true }); // by keyboard
    }
    // A result that is selected already changes no address.
    if (event.target.closest(".results a") && !panel.hidden) panel.focus({ preventScroll: true });
  });
  graph.addEventListener("keydown", (event) => {
    if (event.target !== search && !event.ctrlKey && !event.metaKey) keys[event.key]?.();
  });
  svg.addEventListener("mouseover", (event) => markEdges(boxAt(event) ?? selectedBox()));
  svg.addEventListener("mouseleave", () => markEdges(selectedBox()));
  search.addEventListener("input", () => {
    state.q = search.value.trim();
    site.writeState(written(state));
    rememberSoon();
    markMatches();
  });
  site.finder(part(".finder"), find, addressOfResult);
  document.addEventListener("click", (event) => event.target.closest("a") && remember(), true);
  addEventListener("hashchange", () => follow(false));
  fitLabels();
  follow(true);
})();
