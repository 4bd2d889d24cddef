// Builds elements. An attribute or a child that is a function is kept up to date by `refresh`.
// Strings only ever become text nodes and attribute values, so users' text cannot become markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (() => string | number)} Child */
/** @typedef {Record<string, unknown>} Attributes */

/** These have to be set as properties, since their attributes are only defaults. */
const PROPERTIES = new Set(["value", "checked"]);

/** @type {Set<{ node: Node, run: () => void }>} */
const effects = new Set();

/**
 * Runs `run` now, and on every refresh for as long as `node` is in the page.
 * @param {Node} node
 * @param {() => void} run
 */
export function effect(node, run) {
  effects.add({ node, run });
  run();
}

export function refresh() {
  for (const entry of effects) {
    if (entry.node.isConnected) entry.run();
    else effects.delete(entry);
  }
}

/**
 * Calls `apply` with the value of `read`, now and whenever it changes.
 * @template T
 * @param {Node} node
 * @param {() => T} read
 * @param {(value: T) => void} apply
 */
export function onChange(node, read, apply) {
  /** @type {[T] | undefined} */
  let last;
  effect(node, () => {
    const value = read();
    if (last && Object.is(last[0], value)) return;
    last = [value];
    apply(value);
  });
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  // ARIA spells out true and false, where other attributes are only there or not.
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (PROPERTIES.has(name)) Reflect.set(element, name, value);
  else if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (isFlag) element.toggleAttribute(name, value);
  else if (value == null) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const child of children.flat()) {
    if (typeof child === "function") {
      const text = element.appendChild(new Text());
      onChange(text, child, (value) => text.replaceData(0, text.length, String(value)));
    } else if (child || child === 0) {
      element.append(typeof child === "number" ? String(child) : child);
    }
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value !== "function") set(element, name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), (event) => value(event));
    else
      onChange(
        element,
        () => value(),
        (current) => set(element, name, current),
      );
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {HTMLElement} holder */
const controlsIn = (holder) => [...holder.querySelectorAll("button")];

/**
 * A part of the page that is built anew whenever `key` changes, and is empty while that is null or false.
 * @template T
 * @param {() => T} key
 * @param {(key: NonNullable<T>) => Leaf | Leaf[]} build
 */
export function region(key, build) {
  const holder = h("div", { class: "region" });
  onChange(holder, key, (value) => {
    const before = controlsIn(holder);
    const focused = before.findIndex((control) => control.matches(":focus-visible"));
    holder.replaceChildren();
    if (value != null && value !== false) fill(holder, {}, [build(value)]);
    // Where the same controls come back, the keyboard keeps its place among them.
    const after = controlsIn(holder);
    if (after.length === before.length) after[focused]?.focus({ preventScroll: true });
  });
  return holder;
}

/**
 * Brings an element into view once it is in the page. On a phone, an answer often lands below the screen.
 * @type {(element: HTMLElement) => HTMLElement}
 */
export function scrolledTo(element) {
  requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  return element;
}
