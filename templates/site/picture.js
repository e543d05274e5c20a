// Draws the answer to a query, in the likeness of the pictures that come ready drawn.
"use strict";

function drawPicture(svg, { boxes, edges, likely }, { signs, here, room }) {
  const [PADDING, SIGN, LINE, NOTE] = [9, 18, 16, 13];
  const shortened = (text, most) => (text.length <= most ? text : `${text.slice(0, most - 10)}…${text.slice(-9)}`);

  function make(tag, attributes, ...children) {
    const made = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  // A node of another part than `here` says which.
  function shapeOf(box) {
    if (box.members) return { lines: [shortened(box.label, 26)], note: `${box.members.length} nodes`, width: 190, height: 43 };
    const [lines, own, width, height] = box.box;
    if (own || box.home.name === here) return { lines, note: own, width, height };
    const note = shortened(box.home.name, 24);
    return { lines, note, width: Math.max(width, note.length * 5.6 + 2 * PADDING + SIGN), height: height + NOTE };
  }

  // On a box's top edge: at its `right` end, or without that at its left.
  function flag(name, text, right) {
    if (!text) return [];
    const width = 6 * text.length + 8;
    const x = right ? right - width - 5 : 5;
    const label = make("text", { x: x + width / 2, y: 2, "font-size": 10, "text-anchor": "middle" }, text);
    return [make("g", { class: `flag ${name}-flag` }, make("rect", { x, y: -8, width, height: 13, rx: 6.5 }), label)];
  }

  function boxElement(box, { lines, note, width, height }, corner) {
    const role = box.members ? "part" : box.role;
    const x = box.members ? PADDING : PADDING + SIGN;
    const weight = ["goal", "part"].includes(role) ? "bold" : "normal";
    const readyMembers = box.members?.filter((node) => node.ready).length;
    const ready = box.ready ? "ready" : readyMembers ? `${readyMembers} ready` : "";
    const guess = likely?.has(box) ? "likely" : "";
    return make(
      "a",
      { href: site.root + (box.page ?? box.members[0].home.page), class: `node ${role} ${box.status ?? ""}${ready && " ready"}${guess && " likely"}`, "data-id": box.id, transform: `translate(${corner})` },
      make("title", {}, `${box.label} (${[box.members ? note : `${role}, ${box.status}`, ready, guess].filter(Boolean).join(", ")})`),
      make("rect", { class: "box", width, height, rx: role === "definition" ? 1 : 9, "stroke-width": role === "goal" ? 2.5 : 1 }),
      ...lines.map((line, at) => make("text", { x, y: 3 + LINE * (at + 1), "font-weight": weight }, line)),
      make("text", { class: box.doubted ? "doubt" : "note", x, y: 17 + LINE * lines.length, "font-size": 11 }, note),
      make("text", { class: "sign", x: PADDING + 6, y: height / 2 + 4.5, "text-anchor": "middle" }, signs[box.status] ?? ""),
      ...flag("ready", ready, width),
      ...flag("likely", guess, 0),
    );
  }

  const shapes = new Map(boxes.map((box) => [box, shapeOf(box)]));
  const arrows = edges.map((edge) => ({ ...edge, user: shapes.get(edge.user), used: shapes.get(edge.used) }));
  const { width, height, corners, paths } = arrange([...shapes.values()], arrows, room);
  const number = new Map([...shapes.values()].map((shape, at) => [shape, at]));
  const arrowElement = (arrow) =>
    make("path", {
      d: paths.get(arrow),
      class: `edge ${arrow.kind}${arrow.indirect ? " indirect" : ""}`,
      "data-ends": `${number.get(arrow.user)} ${number.get(arrow.used)}`,
      "marker-end": `url(#${arrow.indirect ? "hollow" : "head"}-${arrow.kind})`,
    });
  svg.querySelector("g.edges").replaceChildren(...arrows.map(arrowElement));
  svg.querySelector("g.nodes").replaceChildren(...[...shapes].map(([box, shape]) => boxElement(box, shape, corners.get(shape))));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
}
