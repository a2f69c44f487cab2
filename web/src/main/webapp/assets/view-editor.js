// Moves a view's parts, and keeps what is entered while a new filter or period loads the page again.

const form = document.getElementById("view-form");
const list = document.getElementById("parts");
const key = `view ${form.dataset.api}`;
const boxes = () => [...list.querySelectorAll("input")];

function remember() {
  const fields = new FormData(form);
  const draft = {
    version: form.dataset.version,
    name: fields.get("name"),
    shared: fields.get("shared"),
    parts: boxes().map((box) => [box.value, box.checked]),
  };
  sessionStorage.setItem(key, JSON.stringify(draft));
}

function restore({ version, name, shared, parts }) {
  // The draft was made of that version, so a change by someone else must still refuse it.
  if (version) {
    form.dataset.version = version;
  }
  form.elements.name.value = name;
  form.querySelectorAll("[name=shared]").forEach((choice) => (choice.checked = choice.value === shared));
  for (const [value, checked] of parts) {
    const box = boxes().find((each) => each.value === value);
    if (box) {
      box.checked = checked;
      list.append(box.closest("li"));
    }
  }
}

list.addEventListener("click", ({ target }) => {
  const item = target.closest("li");
  // The neighbour moves, so that the button keeps the focus.
  if (target.dataset.move === "up" && item.previousElementSibling) {
    item.after(item.previousElementSibling);
  } else if (target.dataset.move === "down" && item.nextElementSibling) {
    item.before(item.nextElementSibling);
  }
});

const draft = JSON.parse(sessionStorage.getItem(key));
const [visit] = performance.getEntriesByType("navigation");
if (draft && visit.type === "navigate" && document.referrer.split("?")[0] === location.origin + location.pathname) {
  restore(draft);
}
addEventListener("pagehide", remember);
