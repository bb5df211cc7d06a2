/** Elements are made only here, and a string can only become a text node or an attribute's value. */

const PROPERTIES = new Set(["value", "checked", "selected", "muted"]);

/**
 * `h("a.button.primary", {href, onclick}, ...children)`. The attributes may be left out.
 *
 * An attribute that is false, null or undefined is left off, but `aria-` ones keep "false". `style` is an
 * object with CSS's own names. Children may be nested in arrays, and false, null and undefined are skipped.
 */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** The same, for SVG. */
export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);
}

/** Replace an element's children, and return it. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) setOne(element, name, value);
  return element;
}

let ids = 0;

export function uniqueId() {
  return `id-${++ids}`;
}

/** Load a file of `styles/` that only some pages need. Await it at the top of their module. */
export function stylesheet(name) {
  const href = new URL(`../styles/${name}.css`, import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return Promise.resolve();
  return new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = set(fill(create(tag), rest), attributes);
  if (classes.length) element.classList.add(...classes);
  return element;
}

function setOne(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value || null);
  else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
  else if (PROPERTIES.has(name)) element[name] = value ?? "";
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
