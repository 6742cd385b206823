// The boxes that describe the experiment, the arithmetic and the moment. Each one's id is its setting's name.

import { element, enable, find, input, mention, select } from "./dom.js";

const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...document.querySelectorAll("[data-default]")]);
const masses = input("system");
const moments = /** @type {const} */ (["collision", "t"]);

/**
 * The boxes whose text the state does not have yet, and whether it is on its way there. They are not drawn over.
 * @type {Map<Element, boolean>}
 */
const edited = new Map();

/** @param {Element} field */
const boxOf = (field) => /** @type {HTMLElement} */ (field.closest(".field"));

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} text
 */
function showField(field, text, error = "", result = "") {
  if (!edited.has(field) && field.value !== text) {
    if (field instanceof HTMLSelectElement && ![...field.options].some(({ value }) => value === text)) field.add(new Option(text));
    field.value = text;
  }
  field.setAttribute("aria-invalid", String(Boolean(error)));
  find(".error", HTMLElement, boxOf(field)).textContent = error;
  boxOf(field).querySelector(".result")?.replaceChildren(error ? "" : result);
}

/** @param {State} state */
function resultOf({ experiment, form, settings, comparison: { comparison, error } }) {
  if (JSON.stringify(form.settings) !== JSON.stringify(settings)) return ""; // it is yet to be opened
  const rounded = comparison ? ` Rounded: ${comparison.rounded}, ${comparison.verdict}.` : error ? ` Rounded: ${error}.` : "";
  return experiment.total + rounded;
}

/** @type {Show} */
export function showForm(state, before) {
  const { typed, form, asked } = state;
  if (asked !== before.asked) for (const name of moments) showField(input(name), asked?.moment[name] ?? "", asked?.moment[name] && asked.error);
  if (form === before.form && state.comparison === before.comparison) return;
  select("system-kind").value = form.massesName;
  showField(masses, typed[form.massesName] ?? "", form.faults[form.massesName]);
  enable("lower", Boolean(form.lower));
  for (const box of document.querySelectorAll("[data-setting]")) box.toggleAttribute("hidden", !form.heeded.includes(box.getAttribute("data-setting") ?? ""));
  for (const field of fields) {
    const text = typed[field.id] ?? field.dataset.default;
    showField(field, text, form.faults[field.id], field.id === state.changed ? resultOf(state) : "");
    if (state.linked !== before.linked && field.id in typed) field.closest("details")?.setAttribute("open", "");
    if (!field.dataset.sample) continue;
    const names = select(`${field.id}-name`);
    names.value = [...names.options].some(({ value }) => value === text) ? text : "";
    if (names.value) boxOf(field).hidden = true;
  }
  // A refused box may be far out of sight.
  const refused = [masses, ...fields].filter((field) => field.getAttribute("aria-invalid") === "true");
  const labels = refused.map((field) => (field === masses ? select("system-kind").selectedOptions[0] : field.labels?.[0])?.textContent);
  mention("refused", labels.length > 0 ? `Refused, and not used: ${labels.join(", ")}` : "");
}

/**
 * Returns what hands the boxes' edits to the explorer.
 * @param {import("./explorer.js").Explorer} explorer
 * @param {Act} act
 */
export function watchForm(explorer, act) {
  const { state } = explorer;

  function takeEdits() {
    for (const field of [masses, ...fields]) {
      if (edited.get(field) !== false) continue;
      edited.set(field, true);
      const text = field.value.trim();
      act(async () => {
        const name = field === masses ? state.form.massesName : field.id;
        await explorer.edit({ [name]: field === masses ? text || state.form.spellings[name] : text === field.dataset.default ? "" : text }, name);
        if (edited.get(field) && field.value.trim() === text) edited.delete(field);
      });
    }
  }

  // A box that is left by a press waits for the click, so that no message moves the button away from under it.
  let pressed = false;
  addEventListener("pointerdown", () => (pressed = true), true);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      pressed = false;
      if (document.activeElement !== masses && !fields.some((field) => field === document.activeElement && edited.has(field))) setTimeout(takeEdits);
    }, true);
  }
  for (const field of [masses, ...fields]) {
    field.addEventListener("input", () => edited.set(field, false));
    field.addEventListener("change", () => {
      if (field instanceof HTMLSelectElement || !edited.has(field)) edited.set(field, false);
      if (!pressed || field instanceof HTMLSelectElement) takeEdits();
    });
    if (!field.dataset.sample) continue;
    const names = select(`${field.id}-name`);
    names.onchange = () => {
      const text = names.value || (field.dataset.sample ?? "");
      act(() => explorer.edit({ [field.id]: text === field.dataset.default ? "" : text }, field.id));
    };
  }

  select("system-kind").onchange = () => {
    const name = select("system-kind").value;
    // Text that was refused may have been meant for the new kind.
    act(() => explorer.setMasses(name, state.form.faults[state.form.massesName] ? state.typed[state.form.massesName] : state.form.spellings[name]));
  };
  for (const way of /** @type {const} */ (["lower", "higher"])) {
    element(way).onclick = () => act(() => (state.form[way] ? explorer.setMasses("ratio", state.form[way]) : undefined));
  }
  element("reset").onclick = () => act(() => explorer.edit(Object.fromEntries(fields.filter((field) => field.closest("#experiment")).map(({ id }) => [id, ""])), ""));
  element("refused").onclick = () => {
    const field = find('[aria-invalid="true"]:is(#system, [data-default])', HTMLElement);
    field.closest("details")?.setAttribute("open", "");
    field.focus();
  };
  for (const name of moments) {
    const field = input(name);
    field.addEventListener("input", () => edited.set(field, false));
    field.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = field.value.trim();
      edited.delete(field);
      if (text) act(() => explorer.go({ [name]: text }, true));
    });
  }
  return takeEdits;
}
