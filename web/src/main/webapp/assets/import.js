// Uploads an event log, and reports on it, with every bad row that the server names.
import { call, release } from "./actions.js";

const form = document.getElementById("import");
const report = document.getElementById("report");
const number = (count) => count.toLocaleString("en");

function show(answer) {
  report.querySelector("h2").textContent =
    `${number(answer.events)} events were read. The process has ${number(answer.summary.instances)} instances.`;
  const lines = [
    ...Object.entries(answer.columns).map(([role, column]) => `The ${role} is in the column “${column}”.`),
    ...answer.notes,
    ...(answer.badRows > 0 ? [`Rows that were left out: ${number(answer.badRows)}`] : []),
    ...answer.firstBadRows.map((row) => `Line ${row.line}: ${row.reason}`),
  ];
  const items = lines.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  report.querySelector("ul").replaceChildren(...items);
  report.querySelector("a").href = answer.url;
  report.hidden = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") {
    return;
  }
  const { log, process, ...options } = Object.fromEntries(new FormData(form));
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value !== ""));
  const progress = form.querySelector("progress");
  report.hidden = true;
  progress.hidden = false;
  const answer = await call(form, "POST", `/api/processes/${encodeURIComponent(process)}/import?${query}`, log);
  progress.hidden = true;
  if (answer !== null) {
    show(answer);
    form.elements.log.value = "";
    release(form);
  }
});
