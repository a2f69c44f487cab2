// The map, the instances and the editor do not follow the dashboard's period. The tab remembers it,
// so that their links back to the dashboard keep it.

const dashboard = location.pathname.match(/^\/processes\/[^/]+/)?.[0];
const key = `period ${dashboard}`;

function keepPeriod() {
  const picker = document.querySelector("[data-period]");
  if (picker) {
    sessionStorage.setItem(key, picker.dataset.period);
    return;
  }
  for (const link of document.querySelectorAll("main a")) {
    if (link.pathname === dashboard) {
      link.search = sessionStorage.getItem(key) ?? "";
    }
  }
}

if (dashboard) {
  keepPeriod();
  // A page that Back brings out of the browser's cache does not run its scripts again.
  addEventListener("pageshow", keepPeriod);
}
