// The fields that describe the experiment and the arithmetic. Each one's id is its flag's name.

import { element, find, input, notify, select } from "./dom.js";

const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-default]")]);
const systems = [...select("system-kind").options].map((option) => option.value);

/** @param {string} id */
const boxOf = (id) => /** @type {HTMLElement | null} */ (document.getElementById(id)?.closest(".field"));

/** The fields that take a name from a list beside them, or the user's own text. */
const typed = fields.filter((field) => field.dataset.sample);

/**
 * Shows just the fields that the engine heeds.
 * @param {string[]} heeded
 */
export function showHeeded(heeded) {
  for (const box of document.querySelectorAll("[data-setting]")) box.toggleAttribute("hidden", !heeded.includes(box.getAttribute("data-setting") ?? ""));
  for (const field of typed) if (select(`${field.id}-name`).value) boxOf(field.id)?.setAttribute("hidden", "");
}

/** Returns the settings that are not at their defaults. */
export function readForm() {
  const settings = { [select("system-kind").value]: input("system").value.trim() };
  for (const field of fields) {
    const text = field.value.trim();
    if (text && text !== field.dataset.default) settings[field.id] = text;
  }
  return settings;
}

/** @param {Settings} settings */
export function fillForm(settings) {
  const kind = systems.find((name) => name in settings) ?? systems[0];
  select("system-kind").value = kind;
  input("system").value = settings[kind];
  for (const field of fields) field.value = settings[field.id] ?? field.dataset.default;
  for (const field of typed) {
    const names = select(`${field.id}-name`);
    names.value = field.value;
    if (names.selectedIndex < 0) names.value = "";
  }
}

/** Unfolds the sections that hold something other than the defaults. */
export function unfoldChanges() {
  for (const name of Object.keys(readForm())) document.getElementById(name)?.closest("details")?.setAttribute("open", "");
}

/**
 * @param {() => Settings} spellings the open experiment's masses, in each way of giving them
 * @param {() => void} changed
 */
export function watchForm(spellings, changed) {
  for (const field of typed) {
    const names = select(`${field.id}-name`);
    names.addEventListener("change", () => {
      field.value = names.value || (field.dataset.sample ?? "");
      changed();
    });
  }
  for (const field of [...fields, input("system"), select("system-kind")]) {
    field.addEventListener("change", () => {
      // Text that was refused may have been meant for the new kind.
      if (field.id === "system-kind" && !input("system").hasAttribute("aria-invalid")) input("system").value = spellings()[field.value];
      changed();
    });
  }
  element("reset").onclick = () => {
    for (const field of fields) if (field.closest("#experiment")) field.value = field.dataset.default ?? "";
    changed();
  };
}

/**
 * Puts the reply's error beside the field that it blames, and clears the others.
 * @param {Reply} reply
 */
export function showError({ error = "", field = "" }) {
  for (const message of document.querySelectorAll(".error")) message.textContent = "";
  for (const wrong of document.querySelectorAll("[aria-invalid]")) wrong.removeAttribute("aria-invalid");
  if (!error) return;
  const id = systems.includes(field) ? "system" : field;
  const box = boxOf(id);
  if (!box || box.hidden) {
    notify(error);
    return;
  }
  element(id).setAttribute("aria-invalid", "true");
  find(".error", HTMLElement, box).textContent = error;
  box.closest("details")?.setAttribute("open", "");
}
