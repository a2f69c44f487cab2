// Keeps a live page current, and says so when it cannot. htmx does the asking and the swapping.

let focused;
let place;
let scrolled = [];

/** What a link or a button does, before a swap and after it. Several may do the same. */
const mark = (element) => element.getAttribute("href") ?? element.form?.dataset.api;

const marked = (wanted) =>
  [...document.querySelectorAll("#live a, #live button")].filter((element) => mark(element) === wanted);

function showStale(reason) {
  document.body.classList.toggle("stale", reason !== null);
  document.getElementById("stale").hidden = reason === null;
  document.getElementById("stale-reason").textContent = reason ?? "";
}

// A swap must not take away what the reader has selected, is about to click, or has tabbed to.
function allowSwap(live) {
  const selection = document.getSelection();
  const selected = !selection.isCollapsed && selection.containsNode(live, true);
  document.body.classList.toggle("paused", selected);
  focused = live.contains(document.activeElement) ? mark(document.activeElement) : undefined;
  place = marked(focused).indexOf(document.activeElement);
  scrolled = [...live.querySelectorAll(".scrolls")].map((part) => [part.id, part.scrollLeft, part.scrollTop]);
  return !selected && !live.matches(":active");
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.elt.id === "poll" && document.hidden) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const answer = event.detail.xhr;
  if (answer.status === 401 || new URL(answer.responseURL).pathname === "/login") {
    event.detail.shouldSwap = false;
    location.reload();
  } else if (answer.status >= 400) {
    showStale(answer.status === 503 ? "The server cannot reach its database." : "The server answered with an error.");
  } else {
    showStale(null);
    event.detail.shouldSwap = event.detail.target.id !== "live" || allowSwap(event.detail.target);
  }
});

const layout = () => document.getElementById("live")?.dataset.layout;
const loadedLayout = layout();

document.addEventListener("htmx:afterSwap", () => {
  if (layout() !== loadedLayout) {
    location.reload();
  }
  const alike = focused === undefined ? [] : marked(focused);
  (alike[place] ?? alike[0])?.focus({ preventScroll: true });
  scrolled.forEach(([id, left, top]) => document.getElementById(id)?.scrollTo(left, top));
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => showStale("The server is out of reach."));
}
