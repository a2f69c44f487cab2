// Turns the editor's form into a KPI with the keys of a model, and back, and keeps the preview current.
// The server reads what was typed, so the editor and the list of instances understand the same.
import { call, release, say, sayNext } from "./actions.js";
import { addCondition, conditions, showCondition } from "./editor-conditions.js";

const form = document.getElementById("editor");
const fields = form.elements;
const start = JSON.parse(form.dataset.start);
const definesIt = fields.function !== undefined;
const isKept = fields.explore !== undefined;
const SIGNED_OUT = "You are signed out, and nothing was saved. Sign in again in another tab, and then save";
const GOAL = ["target", "limit", "better", "alert"];
const goal = () => GOAL.map((name) => fields[name].value);
const firstGoal = goal();
let previews = 0;
let timer;
let saving = false;
let theirVersion;

/** Chooses an option, and adds it where a KPI that was made through the API has one that is not offered. */
function choose(select, value) {
  if (![...select.options].some((option) => option.value === value)) {
    select.add(new Option(value.replace(/^\w+:/, ""), value));
  }
  select.value = value;
}

function choosePeriod(kpi) {
  choose(fields.period, typeof kpi.period === "object" ? JSON.stringify(kpi.period) : (kpi.period ?? "all"));
}

function fillDefinition(kpi) {
  const key = Object.keys(kpi).find((name) => /^(count|sum|avg|min|max|stddev|median|is|p\d+)$/.test(name));
  choose(fields.function, key === "count" ? `count:${kpi.count}` : (key ?? "count:instances"));
  if (key && key !== "count" && key !== "is") {
    choose(fields.of, `${kpi.over ?? "instances"}:${kpi[key]}`);
  }
  for (const name of ["title", "is", "where", "unit"]) {
    fields[name].value = kpi[name] ?? "";
  }
  fields.title.value ||= start.name;
  choose(fields.at, kpi.at ?? "started");
  choosePeriod(kpi);
  form.querySelectorAll("[name=by]").forEach((box) => (box.checked = [kpi.by].flat().includes(box.value)));
  [kpi.filter ?? []].flat().forEach((condition) => showCondition(condition, applying().steps));
}

/** Which parts of the form apply to the chosen function. */
function applying() {
  const chosen = fields.function.value;
  const formula = chosen === "is";
  const value = !formula && !chosen.startsWith("count:");
  const steps = chosen === "count:steps" || (value && fields.of.value.startsWith("steps:"));
  const instances = !formula && !steps;
  return { formula, measure: !formula, value, steps, instances, placed: instances && chosen !== "count:open" };
}

function period() {
  const { value } = fields.period;
  return value.startsWith("{") ? JSON.parse(value) : value;
}

function wording() {
  return {
    title: fields.title.value.trim() || "New KPI",
    period: period(),
    unit: fields.unit.value.trim(),
  };
}

/** Whether it is hidden stays the model's to say, until an editor has said otherwise. */
function hiding() {
  const { checked, defaultChecked } = fields.hide;
  return checked !== defaultChecked || start.definition?.hidden !== undefined ? { hidden: checked } : {};
}

/** Hiding a KPI of the model must not also take over its goal, which a later model may change. */
function onlyHides() {
  const stored = Object.keys(start.definition ?? { hidden: true });
  return start.declared && "hidden" in hiding() && stored.join() === "hidden" && goal().join() === firstGoal.join();
}

function definition() {
  if (isKept) {
    return { ...wording(), explore: fields.explore.value };
  }
  if (!definesIt) {
    return fields.period ? { period: period() } : {};
  }
  const applies = applying();
  const [key, counted] = fields.function.value.split(":");
  const ticked = [...form.querySelectorAll("label:not([hidden]) > [name=by]:checked")].map((box) => box.value);
  const offered = [...form.querySelectorAll("[name=by]")].map((box) => box.value);
  const by = [...ticked, ...[start.definition?.by ?? []].flat().filter((name) => !offered.includes(name))];
  return {
    ...wording(),
    [key]: applies.formula ? fields.is.value || null : (counted ?? fields.of.value.replace(/^\w+:/, "")),
    over: applies.steps ? "steps" : "",
    filter: applies.measure && conditions().length > 0 ? conditions() : "",
    where: applies.measure ? fields.where.value.trim() : "",
    by: applies.measure && by.length > 0 ? by : "",
    at: applies.placed ? fields.at.value : "",
  };
}

function body() {
  const typed = {
    definition: { ...definition(), ...hiding() },
    ...Object.fromEntries(GOAL.map((name) => [name, fields[name].value])),
    keepsGoal: onlyHides(),
    before: start.before,
  };
  return JSON.stringify(typed, (_, value) => (value === "" ? undefined : value));
}

/** A new KPI is named after its title. */
function name() {
  if (start.name) {
    return start.name;
  }
  const words = fields.title.value.toLowerCase().match(/\p{L}[\p{L}\p{Nd}]*/gu) ?? ["kpi"];
  const stem = [...words.join("_")].slice(0, 60).join("");
  let free = stem;
  for (let number = 2; start.taken.includes(free); number++) {
    free = `${stem}_${number}`;
  }
  return free;
}

async function preview() {
  const number = ++previews;
  const address = `${form.dataset.process}/editor/${encodeURIComponent(name())}`;
  const response = await fetch(address, { method: "POST", body: body() });
  const html = await response.text();
  if (number === previews && response.ok && !response.redirected) {
    htmx.swap("#preview", html, { swapStyle: "innerHTML" });
  }
}

function changed() {
  if (definesIt) {
    const applies = applying();
    form.querySelectorAll("[data-when]").forEach((part) => (part.hidden = !applies[part.dataset.when]));
    if (fields.column.selectedOptions[0].hidden && applies.measure) {
      fields.column.querySelector("option:not([hidden])").selected = true;
    }
  }
  clearTimeout(timer);
  timer = setTimeout(preview, 400);
}

/** Gives the edit that the form stands for, or its problem. */
function check(kpi) {
  return fetch(`${form.dataset.process}/editor/${encodeURIComponent(kpi)}/check`, { method: "POST", body: body() })
    .then((response) => (response.redirected || response.status === 401 ? { problem: SIGNED_OUT } : response.json()))
    .catch(() => ({ problem: "The server is out of reach, and nothing was saved" }));
}

/** Someone else was faster. The form keeps what was typed, and its user decides. */
function offerWayOut(kpi, version) {
  if (start.name) {
    theirVersion = version;
    document.getElementById("overtaken").hidden = false;
    document.getElementById("outcome").hidden = true;
  } else {
    start.taken.push(kpi);
    say("Title: A KPI with this title exists already: it was saved since you opened this page. "
      + "Yours is not saved yet. Change the title, or save again to have both.", "bad");
    fields.title.focus();
  }
}

function outcome() {
  if (fields.hide.checked) {
    return "The KPI is saved, and hidden from the dashboard.";
  }
  return definesIt || isKept || fields.hide.defaultChecked ? "The KPI is saved." : "The target is saved.";
}

async function save() {
  const kpi = name();
  const { edit, problem, control } = await check(kpi);
  if (!edit) {
    say(`${problem}.`, "bad");
    form.querySelector(`[name="${control}"]`)?.focus();
    return false;
  }
  const address = `/api${form.dataset.process}/kpi-edits/${encodeURIComponent(kpi)}`;
  const answer = await call(form, "PUT", address, JSON.stringify(edit));
  if (answer !== null) {
    sayNext(answer, outcome());
    location.assign(`${form.dataset.process}#kpi-${kpi}`);
    return true;
  }
  const { version } = await check(kpi);
  if (version && version !== form.dataset.version) {
    offerWayOut(kpi, version);
  }
  return false;
}

form.addEventListener("input", changed);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!saving) {
    saving = true;
    form.ariaBusy = "true";
    saving = await save();
    saving || release(form);
  }
});

// After a quick refusal, the second half of a double click would save a second KPI of that title.
form.querySelector("button.primary").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

fields.replace.addEventListener("click", () => {
  form.dataset.version = theirVersion;
  form.requestSubmit();
});

if (definesIt) {
  fields.add.addEventListener("click", () => addCondition(applying().steps));
  fields.compared.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && fields.compared.value.trim() !== "") {
      event.preventDefault();
      addCondition(applying().steps);
    }
  });
  start.definition && fillDefinition(start.definition);
} else if (fields.period && !isKept && start.definition) {
  choosePeriod(start.definition);
}
changed();
