// Pages change things only through the API. A form says how:
//   data-api      the method and address, in which {field} stands for a field's value
//   data-body     "json" for all its fields, or the name of the one file or text that is the body
//   data-version  the version of the thing as the page shows it, or "none" if it is to be a new one
//   data-confirm  a question to ask first
//   data-say      what to say afterwards, in which {key} stands for a part of the answer
//   data-go       the page to show afterwards, if not this one again, with {key} as in data-say
// An answer's "warning" is said in the place of data-say.

const outcome = document.getElementById("outcome");

/** The actions under way. A live page may replace a form meanwhile, so they are known by their address. */
const underWay = new Set();
const actionOf = (form) => form.dataset.api ?? form.id;

const sentence = (text) => text.replace(/(?<![.?!])$/, ".");

/** A name as a part of a path. Browsers fold "." and "..", so the server takes them after a semicolon. */
export const segment = (name) => (/^\.\.?$/.test(name) ? `;${name}` : encodeURIComponent(name));

export function say(text, tone) {
  outcome.className = `notice ${tone}`;
  outcome.firstElementChild.textContent = text;
  outcome.hidden = false;
}

/** Says on the next page what came of an action. */
export function sayNext(answer, words = "") {
  const said = answer.warning ? [sentence(answer.warning), "warning"] : [fill(words, (key) => answer[key]), "good"];
  sessionStorage.setItem("outcome", JSON.stringify(said));
}

/** Lets a form be sent again. After a success, only a page that stays has to call this. */
export function release(form) {
  underWay.delete(actionOf(form));
  form.ariaBusy = "false";
}

function precondition({ version }) {
  if (!version) {
    return {};
  }
  return version === "none" ? { "If-None-Match": "*" } : { "If-Match": `"${version}"` };
}

function refusal(status, problem, form) {
  if (status === 401) {
    return "You are signed out. Load the page again to sign in.";
  }
  const detail = sentence(problem?.detail ?? `The server answered with the status ${status}`);
  return status === 412 && form.dataset.version !== "none" ? `${detail} Load the page again to see how it is.` : detail;
}

/** A browser refuses to read a file that has changed since it was chosen. */
async function explainUnsent(form, body) {
  const readable = body instanceof File ? await body.slice(0, 1).arrayBuffer().catch(() => false) : true;
  if (readable) {
    return "The server is out of reach.";
  }
  form.querySelectorAll("[type=file]").forEach((input) => (input.value = ""));
  return `${body.name} was changed or moved after you chose it. Choose it again.`;
}

async function send(form, method, address, body) {
  const response = await fetch(address, { method, body, headers: precondition(form.dataset) }).catch(() => null);
  if (response === null) {
    say(await explainUnsent(form, body), "bad");
    return null;
  }
  const answer = response.status === 204 ? {} : await response.json().catch(() => null);
  if (response.ok && answer !== null) {
    return answer;
  }
  if (answer?.confirm) {
    const confirmed = new URL(address, location.href);
    confirmed.searchParams.set("confirm", answer.confirm);
    return confirm(`${sentence(answer.detail)}\n\nGo ahead?`) ? send(form, method, confirmed, body) : null;
  }
  say(refusal(response.status, answer, form), "bad");
  return null;
}

/** Gives the answer, or says what went wrong and gives null. A form that has succeeded stays busy. */
export async function call(form, method, address, body) {
  if (underWay.has(actionOf(form))) {
    return null;
  }
  underWay.add(actionOf(form));
  form.ariaBusy = "true";
  outcome.hidden = true;
  const answer = await send(form, method, address, body);
  if (answer === null) {
    release(form);
  }
  return answer;
}

function fill(template, value) {
  return template.replace(/\{(\w+)\}/g, (_, name) => value(name));
}

function json(form, fields) {
  const lists = new Set([...form.querySelectorAll("[type=checkbox]")].map((box) => box.name));
  const value = (name) => (lists.has(name) ? fields.getAll(name) : fields.get(name));
  return JSON.stringify(Object.fromEntries([...fields.keys()].map((name) => [name, value(name)])));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const { api, body, confirm: question, say: words, go } = form.dataset;
  if (!api) {
    return;
  }
  event.preventDefault();
  if (underWay.has(api) || (question && !confirm(question))) {
    return;
  }
  const fields = new FormData(form);
  const [method, address] = api.split(" ");
  const filled = fill(address, (name) => encodeURIComponent(fields.get(name).name ?? fields.get(name)));
  const answer = await call(form, method, filled, body === "json" ? json(form, fields) : fields.get(body));
  if (answer !== null) {
    sayNext(answer, words);
    go ? location.assign(fill(go, (key) => answer[key])) : location.reload();
  }
});

// After a quick answer, the second half of a double click would hit the button of the next row.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[data-api] button")) {
    event.preventDefault();
  }
});

// Going back shows a page as it was left: with its form busy, and the versions of before the action.
addEventListener("pageshow", (event) => event.persisted && underWay.size > 0 && location.reload());

outcome.lastElementChild.addEventListener("click", () => (outcome.hidden = true));

const [said, tone] = JSON.parse(sessionStorage.getItem("outcome")) ?? [];
sessionStorage.removeItem("outcome");
if (said) {
  say(said, tone);
}
