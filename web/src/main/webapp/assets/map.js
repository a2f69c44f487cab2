// The menu of a map's activities and paths, and the sliders. A page that shows a map loads only this.
import "./viewport.js";

const OFFERS = [
  ["data-narrowed", "Show only these instances"],
  ["data-without", "Show those without this activity"],
  ["href", "List these instances"],
];

// It lies outside the part of the page that is refreshed, and so stays open.
const menu = Object.assign(document.createElement("div"), { id: "map-menu", className: "card", hidden: true });
menu.setAttribute("role", "dialog");
document.body.append(menu);
let opener;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function open(link, event) {
  const [title, ...details] = link.querySelector("title").textContent.split("\n");
  menu.setAttribute("aria-label", title);
  menu.replaceChildren(
    element("b", { textContent: title }),
    element("p", { textContent: details.join("\n"), className: "quiet", hidden: details.length === 0 }),
    ...OFFERS.filter(([name]) => link.getAttribute(name)).map(([name, textContent]) =>
      element("a", { textContent, href: link.getAttribute(name) }),
    ),
  );
  menu.hidden = false;
  // A click by keyboard has no place of its own.
  const box = (link.querySelector("rect, text") ?? link).getBoundingClientRect();
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [box.left, box.bottom];
  const within = (place, size, room) => Math.max(8, Math.min(place + 6, room - size - 8));
  menu.style.left = `${scrollX + within(x, menu.offsetWidth, document.documentElement.clientWidth)}px`;
  menu.style.top = `${scrollY + within(y, menu.offsetHeight, innerHeight)}px`;
  menu.querySelector("a").focus({ preventScroll: true });
  opener = link.getAttribute("href");
}

function closeAndReturn() {
  menu.hidden = true;
  [...document.querySelectorAll(".map a")].find((link) => link.getAttribute("href") === opener)?.focus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".map a");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    open(link, event);
  }
});
document.addEventListener("pointerdown", ({ target }) => (menu.hidden ||= !menu.contains(target)));
addEventListener("pagehide", () => (menu.hidden = true));
document.addEventListener("keydown", (event) => {
  const last = event.shiftKey ? menu.querySelector("a") : menu.lastChild;
  if (!menu.hidden && (event.key === "Escape" || (event.key === "Tab" && event.target === last))) {
    event.preventDefault();
    closeAndReturn();
  }
});

// A slider that the reader has not moved stays out of the address, and follows the map. Otherwise the five
// activities of a narrow filter would still be all that is drawn once that filter is removed.
const sliders = [...document.querySelectorAll(".sliders [type=range]")];
const moved = new Set(sliders.filter(({ name }) => new URLSearchParams(location.search).has(name)));
const unmoved = () => sliders.filter((slider) => !moved.has(slider));
sliders.forEach((slider) => slider.addEventListener("input", () => moved.add(slider)));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches(".sliders")) {
    unmoved().forEach(({ name }) => detail.formData.delete(name));
  }
});

document.addEventListener("htmx:afterSwap", () => {
  const state = document.getElementById("slider-state")?.dataset;
  if (state) {
    sliders.find(({ name }) => name === "activities").max = state.mostActivities;
    unmoved().forEach((slider) => (slider.value = state[slider.name]));
  }
});
