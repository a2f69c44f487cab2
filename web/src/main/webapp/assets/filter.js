// An instance's page and the editor have no filter bar. The tab remembers the last filter, so that
// their links back to the dashboard and the list keep it.
const dashboard = location.pathname.match(/^\/processes\/[^/]+/)?.[0];
const key = `filter ${dashboard}`;

function keepFilter() {
  const bar = document.querySelector("[data-filter]");
  if (bar) {
    sessionStorage.setItem(key, bar.dataset.filter.slice(1));
    return;
  }
  for (const link of document.querySelectorAll("main a")) {
    if (link.pathname === dashboard || (link.pathname === `${dashboard}/instances` && link.closest(".trail"))) {
      link.search = sessionStorage.getItem(key) ?? "";
    }
  }
}

if (dashboard) {
  keepFilter();
  // A page that Back brings out of the browser's cache does not run its scripts again.
  addEventListener("pageshow", keepFilter);
  document.addEventListener("htmx:afterSettle", keepFilter);

  const openPopups = () => document.querySelectorAll("#filter-bar .popup[open], #periods .popup[open]");
  document.addEventListener("pointerdown", ({ target }) =>
    openPopups().forEach((popup) => (popup.open = popup.contains(target))),
  );
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      openPopups().forEach((popup) => (popup.open = false));
    }
  });

  // A popup near the right edge opens to the left.
  document.addEventListener(
    "toggle",
    ({ target }) => target.classList.toggle("leftward", target.getBoundingClientRect().left + 420 > innerWidth),
    true,
  );
}
