// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);

/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that a selection in it lasts.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Dims a button that has nothing to do. It is not disabled, which would take the keyboard's focus from it.
 * @param {string} id
 * @param {boolean} useful
 */
export function enable(id, useful) {
  element(id).setAttribute("aria-disabled", String(!useful));
}

/**
 * Writes a text, and hides its box if there is none.
 * @param {string} id
 * @param {string} text
 * @param {HTMLElement} box
 */
export function mention(id, text, box = element(id)) {
  write(id, text);
  box.hidden = !text;
}
