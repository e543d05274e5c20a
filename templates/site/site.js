// What every page has: the theme, search, copy buttons, and view state in the address.
"use strict";

const site = (() => {
  const html = document.documentElement;
  const root = html.dataset.root;
  const SHOWN_RESULTS = 30;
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

  const readState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

  function writeState(state) {
    const hash = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
    history.replaceState(null, "", hash ? `#${hash}` : location.pathname + location.search);
  }

  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function matcher(query) {
    const words = folded(query).split(/\s+/);
    return (text) => {
      const plain = folded(text);
      return words.every((word) => plain.includes(word));
    };
  }

  let index;
  async function findNodes(query) {
    index ??= new Promise((onload) => document.head.append(element("script", { src: `${root}assets/nodes.js`, onload })));
    await index;
    const matches = matcher(query);
    const exact = (node) => [node.label, node.lean].some((name) => folded(name) === folded(query));
    const found = window.searchIndex.nodes.filter((node) => matches(`${node.label} ${node.id} ${node.lean}`));
    return [...found.filter(exact), ...found.filter((node) => !exact(node))];
  }

  // Makes a search box of `.finder`: `find` gives the nodes for a query, `address` where each leads.
  function finder(box, find, address) {
    const input = box.querySelector("input");
    const results = box.querySelector(".results");
    const row = (node) =>
      element(
        "a",
        { href: address(node) },
        element("span", { className: `sign ${node.status}`, ariaHidden: "true" }, window.searchIndex.signs[node.status]),
        element("span", {}, node.label, element("small", {}, `${node.status} · ${node.lean || node.id}`)),
      );
    async function update() {
      const query = input.value.trim();
      const found = query ? await find(query) : [];
      if (query !== input.value.trim()) return;
      results.replaceChildren(...found.slice(0, SHOWN_RESULTS).map(row));
      if (!found.length) results.append(element("p", {}, "No node matches."));
      if (found.length > SHOWN_RESULTS) results.append(element("p", {}, `and ${found.length - SHOWN_RESULTS} more`));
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
    const box = document.querySelector("#finder");
    if (box) finder(box, findNodes, (node) => root + node.page);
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

  return { root, readState, writeState, matcher, findNodes, finder };
})();
