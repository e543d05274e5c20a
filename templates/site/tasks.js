// The filters of the task list. Each choice is in the address, so a view can be linked to.
"use strict";

(() => {
  const form = document.querySelector("#filters");
  if (!form) return;
  const STATES = ["claimed", "unclaimed", "ready", "blocked"];
  const cards = [...document.querySelectorAll("#tasks > li")];

  function filter() {
    const { q, ...choices } = Object.fromEntries(new FormData(form));
    // These words mean a state: as text, "claimed" would be found in "unclaimed", and "ready" in "not ready".
    const words = q.toLowerCase().replace(/\bnot[\s-]+ready\b/g, "blocked").replace(/\bnot[\s-]+claimed\b/g, "unclaimed").split(/\s+/);
    const states = words.filter((word) => STATES.includes(word));
    const matches = site.matcher(words.filter((word) => !STATES.includes(word)).join(" "));
    for (const card of cards) {
      const chosen = Object.entries(choices).every(([name, value]) => !value || card.dataset[name] === value);
      const isInState = states.every((word) => [card.dataset.claim, card.dataset.state].includes(word));
      card.hidden = !chosen || !isInState || (q !== "" && !matches(`${card.dataset.words} ${card.textContent}`));
    }
    const shown = cards.filter((card) => !card.hidden).length;
    const all = `${cards.length} ${cards.length === 1 ? "task" : "tasks"}`;
    document.querySelector("#count").textContent = shown < cards.length ? `${shown} of ${all}` : all;
  }

  function follow() {
    const state = site.readState();
    for (const field of form.elements) field.value = state[field.name] ?? "";
    // With one mission or one difficulty there is no such filter, and nothing to say.
    const isKnown = ([name, value]) => form.elements.namedItem(name)?.value === value || cards.every((card) => card.dataset[name] === value);
    const unknown = Object.entries(state).filter((entry) => !isKnown(entry));
    const notice = document.querySelector("[role=alert]");
    notice.hidden = !unknown.length;
    notice.textContent = `There is no filter ${unknown.map(([name, value]) => `“${name}=${value}”`).join(" or ")}, so it is left out.`;
    filter();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    filter();
    site.writeState(Object.fromEntries(new FormData(form)));
  });
  addEventListener("hashchange", follow);
  follow();
})();
