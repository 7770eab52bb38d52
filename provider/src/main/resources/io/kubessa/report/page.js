"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.querySelector("input");
const filters = all("button[data-key]");
const entries = all(".entry").map(element => ({ element, keys: element.dataset.keys.split(" ") }));

// What a search has opened, to be folded again when it changes.
let opened = [];
const MOST_OPENED = 20;

function reveal(element, words) {
  for (const fold of [element, ...all("details", element)]) {
    const text = fold.textContent.toLowerCase();
    if (!fold.open && words.some(word => text.includes(word))) {
      fold.open = true;
      opened.push(fold);
    }
  }
}

// Of an entry's many objects, only those that the search names stay listed.
function narrowMembers(element, words) {
  const members = all(".members li", element);
  const scores = members.map(member => words.filter(word => member.textContent.toLowerCase().includes(word)).length);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  members.forEach((member, i) => { member.hidden = scores[i] < best; });
}

function update() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const keys = filters.filter(button => button.ariaPressed === "true").map(button => button.dataset.key);
  opened.forEach(fold => { fold.open = false; });
  opened = [];
  const shown = entries.filter(entry => {
    entry.text ??= entry.element.textContent.toLowerCase();
    const matches = (keys.length === 0 || keys.some(key => entry.keys.includes(key)))
      && words.every(word => entry.text.includes(word));
    entry.element.hidden = !matches;
    return matches;
  });
  for (const { element } of shown) {
    narrowMembers(element, words);
    if (shown.length <= MOST_OPENED) reveal(element, words);
  }
  all("section").forEach(section => { section.hidden = !section.querySelector(".entry:not([hidden])"); });
  document.getElementById("nothing").hidden = shown.length > 0 || entries.length === 0;
}

search.addEventListener("input", update);
for (const button of filters) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    update();
  });
}
document.getElementById("fold").addEventListener("click", ({ target }) => {
  const open = target.textContent === "Open all";
  all("details").forEach(fold => { fold.open = open; });
  opened = [];
  target.textContent = open ? "Fold all" : "Open all";
});
document.querySelector(".tools").hidden = false;
