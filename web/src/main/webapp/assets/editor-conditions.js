// The conditions of the editor's KPI. They are spelled as the list's filters, and only the server reads them.
import { say } from "./actions.js";

const form = document.getElementById("editor");
const fields = form.elements;
const chips = document.getElementById("conditions");

const entered = () => `${fields.column.value}${fields.comparison.value} ${fields.compared.value.trim() || "(none)"}`;

/** All that the form holds. One that was typed and not yet added is meant too. */
export function conditions() {
  const added = [...chips.children].map((chip) => chip.dataset.condition);
  return fields.compared.value.trim() === "" ? added : [...added, entered()];
}

/** Adds a chip at once, so that a quick Save has it, and gives what the server makes of it. */
export async function showCondition(condition, overSteps) {
  const chip = document.getElementById("chip").content.firstElementChild.cloneNode(true);
  const label = (words) => {
    chip.firstElementChild.textContent = words;
    chip.lastElementChild.ariaLabel = `Remove: ${words}`;
  };
  chip.dataset.condition = condition;
  chip.lastElementChild.addEventListener("click", () => remove(chip));
  label(condition);
  chips.append(chip);
  const query = new URLSearchParams({ where: condition, over: overSteps ? "steps" : "instances" });
  const { words, problem } = await fetch(`${form.dataset.process}/editor/read-condition?${query}`)
    .then((response) => response.json())
    .catch(() => ({}));
  label(words ?? condition);
  return { chip, problem };
}

function remove(chip) {
  chip.remove();
  form.dispatchEvent(new Event("input"));
}

/** A condition that is refused goes back into its field. */
export async function addCondition(overSteps) {
  const typed = fields.compared.value;
  const shown = showCondition(entered(), overSteps);
  fields.compared.value = "";
  form.dispatchEvent(new Event("input"));
  const { chip, problem } = await shown;
  if (!problem) {
    document.getElementById("outcome").hidden = true;
    return;
  }
  say(`${problem}.`, "bad");
  if (fields.compared.value === "") {
    fields.compared.value = typed;
    fields.compared.focus();
    remove(chip);
  }
}
