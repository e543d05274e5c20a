// Lays out the answer to a query: boxes go in ranks, and unconnected pieces are packed side by side.
"use strict";

const arrange = (() => {
  const RANK_GAP = 46;
  const GAP = 16;
  const MARGIN = 14;
  const HEAD = 7;
  const SWEEPS = 8;

  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

  function pieces(boxes, edges) {
    const neighbours = new Map(boxes.map((box) => [box, []]));
    for (const { user, used } of edges) {
      neighbours.get(user).push(used);
      neighbours.get(used).push(user);
    }
    const found = [];
    const left = new Set(boxes);
    for (const first of left) {
      const piece = new Set([first]);
      for (const box of piece) {
        left.delete(box);
        for (const other of neighbours.get(box)) piece.add(other);
      }
      found.push([[...piece], edges.filter((edge) => piece.has(edge.user))]);
    }
    return found;
  }

  // Each box after those that it uses, but for an edge that closes a cycle.
  function inOrder(boxes, edges) {
    const uses = new Map(boxes.map((box) => [box, []]));
    for (const { user, used } of edges) uses.get(user).push(used);
    const [seen, order] = [new Set(), []];
    function visit(box) {
      if (seen.has(box)) return;
      seen.add(box);
      uses.get(box).forEach(visit);
      order.push(box);
    }
    boxes.forEach(visit);
    return order;
  }

  // A slot is a box, or the place where an edge passes a rank. `along` runs with the arrows, `aside` across them.
  function rankSlots(boxes, edges, across) {
    const slots = new Map();
    for (const box of inOrder(boxes, edges)) {
      const [length, breadth] = across ? [box.width, box.height] : [box.height, box.width];
      slots.set(box, { box, rank: 0, length, breadth, aside: slots.size, before: [], after: [], later: [] });
    }
    const ends = edges.map(({ user, used }) => [slots.get(used), slots.get(user)].sort((one, other) => one.aside - other.aside));
    for (const [first, last] of ends) first.later.push(last);
    for (const slot of slots.values()) for (const next of slot.later) next.rank = Math.max(next.rank, slot.rank + 1);
    for (const slot of [...slots.values()].reverse()) {
      if (slot.later.length) slot.rank = Math.min(...slot.later.map((next) => next.rank)) - 1;
    }
    const ranks = [];
    for (const slot of slots.values()) (ranks[slot.rank] ??= []).push(slot);
    const routes = edges.map((edge, at) => {
      const route = [ends[at][0]];
      const end = ends[at][1];
      for (let rank = route[0].rank + 1; rank < end.rank; rank++) {
        route.push({ rank, length: 0, breadth: 0, aside: end.aside, before: [], after: [] });
        (ranks[rank] ??= []).push(route.at(-1));
      }
      route.push(end);
      route.slice(1).forEach((slot, index) => {
        slot.before.push(route[index]);
        route[index].after.push(slot);
      });
      return { edge, route: end.box === edge.user ? route : route.reverse() };
    });
    return { ranks: ranks.filter(Boolean), routes };
  }

  // Puts each slot as near to its wish as the others allow: those that collide move as one block.
  function settle(rank, wish) {
    for (const slot of rank) slot.wish = wish(slot);
    rank.sort((one, other) => one.wish - other.wish);
    const blocks = [];
    let offset = 0;
    for (const slot of rank) {
      slot.offset = offset + slot.breadth / 2;
      offset += slot.breadth + GAP;
      let block = { slots: [slot], shift: slot.wish - slot.offset };
      while (blocks.length && blocks.at(-1).shift > block.shift) {
        const slots = [...blocks.pop().slots, ...block.slots];
        block = { slots, shift: mean(slots.map((each) => each.wish - each.offset)) };
      }
      blocks.push(block);
    }
    for (const { slots, shift } of blocks) for (const slot of slots) slot.aside = shift + slot.offset;
  }

  function layOutPiece(boxes, edges, across) {
    const { ranks, routes } = rankSlots(boxes, edges, across);
    for (const rank of ranks) settle(rank, (slot) => slot.aside / 1e6);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const [side, order] = sweep % 2 ? ["after", [...ranks].reverse()] : ["before", ranks];
      const pulling = (slot) => (slot[side].length && sweep < SWEEPS - 2 ? slot[side] : [...slot.before, ...slot.after]);
      for (const rank of order) settle(rank, (slot) => (pulling(slot).length ? mean(pulling(slot).map((other) => other.aside)) : 0));
    }
    const slots = ranks.flat();
    const least = Math.min(...slots.map((slot) => slot.aside - slot.breadth / 2));
    let along = 0;
    for (const rank of ranks) {
      const depth = Math.max(...rank.map((slot) => slot.length));
      for (const slot of rank) Object.assign(slot, { along: along + depth / 2, depth, aside: slot.aside - least });
      along += depth + RANK_GAP;
    }
    const extent = [along - RANK_GAP, Math.max(...slots.map((slot) => slot.aside + slot.breadth / 2))];
    const [width, height] = across ? extent : extent.reverse();
    return { slots, routes, width, height };
  }

  // Curves stay in the gaps between ranks, so that none crosses a box.
  function path(route, point) {
    const way = Math.sign(route[1].rank - route[0].rank);
    const steps = route.slice(1).map((slot, index) => {
      const from = route[index];
      const [leave, enter] = [from.along + (way * from.depth) / 2, slot.along - way * (slot.depth / 2 + HEAD)];
      const half = (leave + enter) / 2;
      const aside = slot.aside + (slot.box ? Math.max(-1, Math.min(1, (from.aside - slot.aside) / 300)) * slot.breadth * 0.35 : 0);
      const curve = `C${point(half, from.aside)} ${point(half, aside)} ${point(enter, aside)}`;
      return `L${point(leave, from.aside)}${curve}${slot.box ? `L${point(slot.along - way * (slot.length / 2 + HEAD - 0.1), aside)}` : ""}`;
    });
    return `M${point(route[0].along + (way * route[0].length) / 2, route[0].aside)}${steps.join("")}`;
  }

  function pack(laidOut, room) {
    const area = laidOut.reduce((sum, piece) => sum + (piece.width + 2 * GAP) * (piece.height + 2 * GAP), 0);
    const limit = Math.max(Math.sqrt((area * room.width) / room.height), room.width - 2 * MARGIN, ...laidOut.map((piece) => piece.width));
    let [x, y, bottom, right] = [0, 0, 0, 0];
    for (const piece of laidOut.sort((one, other) => other.height - one.height)) {
      if (x + piece.width > limit) [x, y] = [0, bottom + 1.5 * GAP];
      Object.assign(piece, { x, y });
      [right, bottom] = [Math.max(right, x + piece.width), Math.max(bottom, y + piece.height)];
      x += piece.width + 1.5 * GAP;
    }
    return { width: right, height: bottom };
  }

  // Gives the size, each box's corner, and each edge's path. `room` is the size of the window.
  return (boxes, edges, room) => {
    const tries = [false, true].map((across) => {
      const laidOut = pieces(boxes, edges).map((piece) => layOutPiece(...piece, across));
      return { across, laidOut, ...pack(laidOut, room) };
    });
    const shrinkage = ({ width, height }) => Math.max(width / room.width, height / room.height, 1);
    const { across, laidOut, width, height } = shrinkage(tries[1]) < shrinkage(tries[0]) ? tries[1] : tries[0];
    const corners = new Map();
    const paths = new Map();
    for (const { slots, routes, x, y } of laidOut) {
      const point = (along, aside) => (across ? [x + along, y + aside] : [x + aside, y + along]).map((each) => each + MARGIN);
      for (const slot of slots) if (slot.box) corners.set(slot.box, point(slot.along - slot.length / 2, slot.aside - slot.breadth / 2));
      for (const { edge, route } of routes) paths.set(edge, path(route, point));
    }
    return { width: width + 2 * MARGIN, height: height + 2 * MARGIN, corners, paths };
  };
})();
