// What every page has: the theme, search, copy buttons, and view state in the address.
"use strict";

const site = (() => {
  const html = document.documentElement;
  const root = html.dataset.root;
  const SHOWN_RESULTS = 30;
  const SMALLEST_FORMULA = 0.7;
  html.classList.add("scripted");

  // Storage throws where a browser forbids it; the theme then lasts for one page.
  try {
    html.dataset.theme = localStorage.getItem("obligations-theme") ?? "";
  } catch {}

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    html.dataset.theme = (html.dataset.theme || system) === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("obligations-theme", html.dataset.theme === system ? "" : html.dataset.theme);
    } catch {}
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Any other fragment is a place on the page.
  const hasState = () => location.hash.includes("=");
  const readState = () => (hasState() ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : {});
  const address = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;

  function writeState(state, { asStep } = {}) {
    const hash = address(state);
    history[asStep ? "pushState" : "replaceState"](null, "", hash === "#" ? location.pathname + location.search : hash);
  }

  // A link to a place on the page leaves the filters in the address.
  function jump(event) {
    const link = event.target.closest('a[href^="#"]:not([href*="="])');
    const place = link && hasState() && document.getElementById(decodeURIComponent(link.getAttribute("href").slice(1)));
    if (!place) return;
    event.preventDefault();
    place.tabIndex = -1;
    place.focus({ preventScroll: true });
    place.scrollIntoView();
  }

  const loading = new Map();
  function load(file) {
    // A file that fails is forgotten, so that it can be tried again.
    const start = (onload, fail) => {
      const onerror = () => (loading.delete(file), fail(new Error(`${file} did not load`)));
      document.head.append(element("script", { src: root + file, onload, onerror }));
    };
    if (!loading.has(file)) loading.set(file, new Promise(start));
    return loading.get(file);
  }

  // Case, accents and the kind of dash make no difference.
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[\p{Pd}−]+/gu, " ").replaceAll("’", "'").toLowerCase();

  function matcher(query) {
    const words = folded(query).split(/\s+/);
    return (text) => {
      const plain = folded(text);
      return words.every((word) => plain.includes(word));
    };
  }

  // Nodes, definitions, and the missions, parts and chapters that hold them. Exact names come first.
  async function search(query) {
    await load("assets/nodes.js");
    const matches = matcher(query);
    const wanted = folded(query).split(/\s+/).join(" ");
    // A number may come without its word, and a Lean name without its namespace.
    const names = (row) => [row.label, row.number, row.number?.split(" ").at(-1), ...(row.lean ?? "").split(" ").flatMap((name) => [name, name.split(".").at(-1)])];
    const exact = (row) => names(row).some((name) => name && folded(name) === wanted);
    const { places, nodes } = window.searchIndex;
    const found = [...nodes, ...places].filter((row) => matches([row.label, row.number, row.id, row.lean].join(" ")));
    const rank = (row) => (exact(row) ? 0 : row.id ? 2 : row.lean ? 3 : 1);
    return found.map((row) => [rank(row), row]).sort((one, other) => one[0] - other[0]).map(([, row]) => row);
  }

  // Makes a search box of `.finder`: `find` gives the rows for a query, `leadsTo` the address of each.
  function finder(box, find, leadsTo) {
    const input = box.querySelector("input");
    const results = box.querySelector(".results");
    const detail = (node) => (node.id ? [node.number, node.status, node.lean || node.id] : [node.number === node.label ? node.kind : (node.number ?? node.kind)]);
    const row = (node) =>
      element(
        "a",
        { href: leadsTo(node) },
        element("span", { className: `sign ${node.status ?? "none"}`, ariaHidden: "true" }, window.searchIndex.signs[node.status] ?? "▸"),
        element("span", {}, node.label, element("small", {}, detail(node).filter(Boolean).join(" · "))),
      );
    async function update() {
      const query = input.value.trim();
      const found = query ? await find(query).catch(() => null) : [];
      if (query !== input.value.trim()) return;
      results.replaceChildren(...(found ?? []).slice(0, SHOWN_RESULTS).map(row));
      if (!found?.length) results.append(element("p", {}, found ? "Nothing matches." : "The index did not load. Type again to retry."));
      if (found?.length > SHOWN_RESULTS) results.append(element("p", {}, `and ${found.length - SHOWN_RESULTS} more`));
      results.hidden = !query || !box.contains(document.activeElement);
    }
    input.addEventListener("input", update);
    input.addEventListener("focus", update);
    // Safari does not focus a link that is clicked, and the list would close under the pointer.
    results.addEventListener("mousedown", (event) => event.preventDefault());
    results.addEventListener("click", () => (results.hidden = true));
    box.addEventListener("focusout", (event) => (results.hidden ||= !box.contains(event.relatedTarget)));
    box.addEventListener("keydown", (event) => {
      const stops = [input, ...results.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        event.preventDefault();
        stops[stops.indexOf(event.target) + step]?.focus();
      } else if (event.key === "Enter" && event.target === input) {
        update().then(() => results.querySelector("a")?.click());
      } else if (event.key === "Escape") {
        results.hidden = true;
      }
    });
  }

  // A displayed formula that is too wide shrinks a little. Past that it scrolls, also by keyboard.
  function fitFormulas(within) {
    const formulas = [...within.querySelectorAll(".display:not(.formula-source)")];
    for (const formula of formulas) formula.style.fontSize = "";
    within.querySelector(".sides")?.classList.remove("stacked");
    // Mathematics that has no room beside the Lean goes above it.
    for (const formula of formulas) if (formula.clientWidth / formula.scrollWidth < 0.85) formula.closest(".sides")?.classList.add("stacked");
    const wide = formulas.map((formula) => [formula, formula.clientWidth / formula.scrollWidth]).filter(([, share]) => share < 1);
    for (const [formula, share] of wide) {
      formula.style.fontSize = `${Math.max(SMALLEST_FORMULA, share * 0.98)}em`;
      formula.tabIndex = share * 0.98 < SMALLEST_FORMULA ? 0 : -1;
    }
  }

  function addCopyButton(block) {
    const text = block.textContent;
    const button = element("button", { type: "button" }, "Copy");
    button.onclick = async () => {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    };
    block.prepend(button);
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelector("#theme")?.addEventListener("click", switchTheme);
    document.addEventListener("click", jump);
    fitFormulas(document);
    addEventListener("resize", () => fitFormulas(document));
    document.addEventListener("toggle", (event) => fitFormulas(event.target), true);
    const box = document.querySelector("#finder");
    if (box) finder(box, search, (node) => root + node.page);
    if (location.protocol.startsWith("http")) {
      for (const block of document.querySelectorAll("[data-own-address]")) {
        block.textContent = block.textContent.replaceAll("https://SITE/", new URL(".", location.href).href);
      }
    }
    if (navigator.clipboard) document.querySelectorAll("pre.shell").forEach(addCopyButton);
    document.addEventListener("keydown", (event) => {
      if (event.key === "/" && !event.target.matches("input, select")) {
        event.preventDefault();
        [...document.querySelectorAll("input[type=search]")].at(-1)?.focus();
      }
    });
  });

  return { root, element, readState, address, writeState, load, matcher, search, finder, fitFormulas };
})();
