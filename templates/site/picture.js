// Draws the answer to a query, in the likeness of the pictures that come ready drawn.
"use strict";

function drawPicture(svg, { boxes, edges }, { signs, here, room }) {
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

  function boxElement(box, { lines, note, width, height }, corner) {
    const role = box.members ? "part" : box.role;
    const x = box.members ? PADDING : PADDING + SIGN;
    const weight = ["goal", "part"].includes(role) ? "bold" : "normal";
    return make(
      "a",
      { href: site.root + (box.page ?? box.members[0].home.page), class: `node ${role} ${box.status ?? ""}`, "data-id": box.id, transform: `translate(${corner})` },
      make("title", {}, `${box.label} (${box.members ? note : `${role}, ${box.status}`})`),
      make("rect", { class: "box", width, height, rx: role === "definition" ? 1 : 9, "stroke-width": role === "goal" ? 2.5 : 1 }),
      ...lines.map((line, at) => make("text", { x, y: 3 + LINE * (at + 1), "font-weight": weight }, line)),
      make("text", { class: box.doubted ? "doubt" : "note", x, y: 17 + LINE * lines.length, "font-size": 11 }, note),
      make("text", { class: "sign", x: PADDING + 6, y: height / 2 + 4.5, "text-anchor": "middle" }, signs[box.status] ?? ""),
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
