// Elements are built from nodes and strings, never from markup, so text from a file or an engine stays text.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** An input, a select or a button, for the properties that they share. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** A button that is truly disabled would lose the focus, and the keys with it.
 * @type {(id: string, isEnabled: boolean) => void} */
export const setEnabled = (id, isEnabled) => byId(id).setAttribute("aria-disabled", String(!isEnabled));

/** @type {(id: string, action: () => unknown) => void} */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || action());
}

/** @type {(id: string, action: (input: HTMLInputElement) => unknown) => void} */
export const onChange = (id, action) => byId(id).addEventListener("change", () => action(control(id)));

/** @type {(id: string, action: () => unknown) => void} */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** The names whose values are true, for a class attribute. @param {Record<string, unknown>} flags */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

/** @type {(select: Element, choices: string[][]) => void} Each choice is a value and, where it differs, a label. */
export function setOptions(select, choices) {
  select.replaceChildren(...choices.map(([value, label]) => html("option", { value }, label ?? value)));
}

/**
 * Gives `parent` that many buttons, and keeps those that it has, so that a redraw loses no click or focus.
 * @type {(parent: HTMLElement, count: number) => HTMLElement[]}
 */
export function keepButtons(parent, count) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(html("button"));
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/** Leaves equal content alone, so that a screen reader does not repeat it and an animation runs on.
 * @type {(parent: Element, ...children: (Node | string)[]) => void} */
export function setChildren(parent, ...children) {
  const wanted = /** @type {Element} */ (parent.cloneNode(false));
  wanted.append(...children);
  if (!wanted.isEqualNode(parent)) parent.replaceChildren(...wanted.childNodes);
}

/** Where the focused control is hidden, the part of the page around it takes the focus, so that Tab goes on from there. */
export function keepFocusInSight() {
  const rescue = () => {
    let part = document.activeElement;
    while (part && !part.checkVisibility()) part = part.parentElement;
    if (!(part instanceof HTMLElement) || part === document.activeElement) return;
    if (part === document.body) return /** @type {HTMLElement | null} */ (document.querySelector('nav [aria-current="true"]'))?.focus();
    part.tabIndex = -1;
    part.focus({ preventScroll: true });
  };
  new MutationObserver(rescue).observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
