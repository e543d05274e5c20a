// The filters of the task list. Each choice is in the address, so a view can be linked to.
"use strict";

(() => {
  const form = document.querySelector("#filters");
  if (!form) return;
  const cards = [...document.querySelectorAll("#tasks > li")];

  function filter() {
    const { q, ...choices } = Object.fromEntries(new FormData(form));
    const matches = site.matcher(q);
    for (const card of cards) {
      const chosen = Object.entries(choices).every(([name, value]) => !value || card.dataset[name] === value);
      card.hidden = !chosen || (q !== "" && !matches(`${card.dataset.words} ${card.textContent}`));
    }
    const shown = cards.filter((card) => !card.hidden).length;
    const all = `${cards.length} ${cards.length === 1 ? "task" : "tasks"}`;
    document.querySelector("#count").textContent = shown < cards.length ? `${shown} of ${all}` : all;
  }

  function follow() {
    const state = site.readState();
    for (const field of form.elements) field.value = state[field.name] ?? "";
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
