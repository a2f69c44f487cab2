// Tells the server what Explore shows, so that a large table is sent again only when it has changed.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "poll") {
    detail.headers["Procession-Shown"] = document.getElementById("shown").dataset.stamp;
  }
});

// A live page keeps its place, and waits while text is selected. A new choice does neither.
document.addEventListener("change", ({ target }) => {
  if (target.closest("#choices")) {
    document.getSelection().removeAllRanges();
    document.querySelectorAll("#live .scrolls").forEach((part) => part.scrollTo(0, 0));
  }
});
