// Making and changing elements. All text enters the page here, and only ever as text.

// Escapes, and marks that are invisible or turn the direction of what follows.
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export const $ = (id) => document.getElementById(id);

export function legible(text) {
  const code = (character) => character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return String(text).replace(UNSEEN, (character) => `‹U+${code(character)}›`);
}

/** `el("p.line.step", child, "text")`. Children that are false, null or empty are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(children));
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...nodes(children));
  return element;
}

export function button(selector, label, onclick) {
  return Object.assign(el(`button${selector}`, label), { onclick });
}

/** Gives an element these children, unless it has their like: that keeps focus and selection. */
export function fill(element, ...children) {
  const wanted = element.cloneNode();
  wanted.append(...nodes(children));
  if (!wanted.isEqualNode(element)) element.replaceChildren(...wanted.childNodes);
}

const keys = new WeakMap();

export const keyOf = (child) => keys.get(child);

/** Keeps one child for each item, in order. A child lasts for as long as its key does. */
export function sync(parent, items, { key, make, update }) {
  const old = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const children = items.map((item) => {
    const child = old.get(key(item)) ?? make(item);
    old.delete(key(item));
    keys.set(child, key(item));
    update?.(child, item);
    return child;
  });
  for (const child of old.values()) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

function nodes(children) {
  return children
    .flat()
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : legible(child)));
}
