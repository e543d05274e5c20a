// Pan and zoom. Panning is the browser's own scrolling, so wheel, touch and arrow keys work as everywhere.
"use strict";

// `readable` is the smallest scale at which its boxes can be read. `onMove` hears of every pan and zoom.
function makeViewport(canvas, readable, onMove) {
  const svg = canvas.querySelector("svg");
  const COMFORTABLE = 0.85;
  const DRAG_THRESHOLD = 5;
  let scale = 1;

  const size = () => svg.viewBox.baseVal;
  const fitting = () => Math.min((canvas.clientWidth - 4) / size().width, (canvas.clientHeight - 4) / size().height, 1.2);

  function resize(wanted) {
    scale = Math.min(3, Math.max(Math.min(fitting(), 0.3), wanted));
    svg.setAttribute("width", size().width * scale);
    svg.setAttribute("height", size().height * scale);
    onMove();
  }

  function middle() {
    const { x, y } = canvas.getBoundingClientRect();
    return { x: x + canvas.clientWidth / 2, y: y + canvas.clientHeight / 2 };
  }

  // What is under `at` stays there.
  function zoom(factor, at = middle()) {
    const before = svg.getBoundingClientRect();
    resize(scale * factor);
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    canvas.scrollBy(after.x + (at.x - before.x) * grown - at.x, after.y + (at.y - before.y) * grown - at.y);
  }

  function centre(box) {
    const { x, y, width, height } = box.getBoundingClientRect();
    canvas.scrollBy(x + width / 2 - middle().x, y + height / 2 - middle().y);
  }

  function reveal(box) {
    const inner = box.getBoundingClientRect();
    const outer = canvas.getBoundingClientRect();
    const seen = inner.left > outer.left && inner.right < outer.right && inner.top > outer.top && inner.bottom < outer.bottom;
    if (scale < readable) resize(COMFORTABLE);
    else if (seen) return;
    centre(box);
  }

  const view = () => ({ scale, left: canvas.scrollLeft, top: canvas.scrollTop });

  function restore({ scale, left, top }) {
    resize(scale);
    canvas.scrollTo(left, top);
  }

  // All of it if that can be read, else the surroundings of `box`.
  function open(box) {
    resize(fitting() >= readable ? fitting() : COMFORTABLE);
    if (box) centre(box);
  }

  // The page scrolls too, until the box is on the screen and clear of a panel that lies over it.
  function bringOnScreen(box, panel, isNewView) {
    const covers = !panel.hidden && getComputedStyle(panel).position === "fixed";
    const floor = covers ? innerHeight - parseFloat(getComputedStyle(panel).maxHeight) : innerHeight;
    const isSeen = ({ top, bottom }) => top >= 0 && bottom <= floor;
    if ((covers && isNewView) || !isSeen(box.getBoundingClientRect())) canvas.parentNode.scrollIntoView({ block: covers ? "start" : "nearest" });
    if (!isSeen(box.getBoundingClientRect())) scrollBy(0, box.getBoundingClientRect().top - floor / 2);
  }

  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoom(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), { x: event.clientX, y: event.clientY });
    },
    { passive: false },
  );

  canvas.addEventListener("scroll", onMove);
  canvas.addEventListener("dragstart", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (down) => {
    const onScrollbar = down.target === canvas && (down.offsetX >= canvas.clientWidth || down.offsetY >= canvas.clientHeight);
    if (down.button || onScrollbar) return;
    const { scrollLeft, scrollTop } = canvas;
    const drag = new AbortController();
    const move = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (Math.hypot(dx, dy) > DRAG_THRESHOLD) canvas.classList.add("dragged");
      if (canvas.classList.contains("dragged")) canvas.scrollTo(scrollLeft - dx, scrollTop - dy);
    };
    const release = () => {
      drag.abort();
      // After the click that ends the drag, which must select nothing.
      setTimeout(() => canvas.classList.remove("dragged"));
    };
    addEventListener("mousemove", move, { signal: drag.signal });
    addEventListener("mouseup", release, { signal: drag.signal });
  });
  canvas.addEventListener("click", (event) => canvas.classList.contains("dragged") && event.preventDefault(), true);

  let span = 0;
  function pinch(event) {
    const [one, two] = event.touches;
    const now = two ? Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY) : 0;
    if (now && event.cancelable) event.preventDefault();
    if (now && span) zoom(now / span, { x: (one.clientX + two.clientX) / 2, y: (one.clientY + two.clientY) / 2 });
    span = now;
  }
  for (const name of ["touchstart", "touchmove"]) canvas.addEventListener(name, pinch, { passive: false });

  return { zoom, reveal, open, view, restore, bringOnScreen, fit: () => resize(fitting()) };
}
