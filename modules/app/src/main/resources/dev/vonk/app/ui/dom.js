// Builds elements, and brings the page in line with them. Text only ever becomes text nodes and attribute values.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | Record<string, string> | ((event: any) => void)>} Properties */

const SVG_TAGS = new Set(["svg", "g", "path", "line", "text"]);
const HANDLERS = ["onclick", "oninput", "onsubmit", "onpointerdown", "onpointermove", "onwheel"];

/**
 * @param {string} selector a tag and its classes, such as `td.number`
 * @param {Properties} properties attributes, a `style` object and handlers
 * @param {...Child} children
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") {
      Reflect.set(element, name, value);
    } else if (typeof value === "object") {
      Object.assign(element.style, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  append(element, children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child | Child[]} child
 */
function append(parent, child) {
  if (Array.isArray(child)) {
    for (const each of child) {
      append(parent, each);
    }
  } else if (child instanceof Node) {
    parent.append(child);
  } else if (child || child === 0) {
    parent.append(String(child));
  }
}

/**
 * Makes the children of `shown` like those of `wanted`. What is the same stays, and with it the focus, the selection
 * and the scroll positions.
 *
 * @param {Element} shown
 * @param {Element} wanted
 */
export function patch(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old) {
      shown.append(child);
    } else if (old.nodeName !== child.nodeName) {
      old.replaceWith(child);
    } else if (isElement(old) && isElement(child)) {
      copyProperties(old, child);
      patch(old, child);
    } else if (old.nodeValue !== child.nodeValue) {
      old.nodeValue = child.nodeValue;
    }
  });
  while (shown.childNodes.length > children.length) {
    shown.lastChild?.remove();
  }
}

/** @param {Node} node */
function isElement(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/**
 * @param {HTMLElement | SVGElement} old
 * @param {HTMLElement | SVGElement} wanted
 */
function copyProperties(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) {
    } else if (name === "style") {
      old.style.cssText = wanted.style.cssText;
    } else if (value === null) {
      old.removeAttribute(name);
    } else {
      old.setAttribute(name, value);
    }
  }
  for (const name of HANDLERS) {
    Reflect.set(old, name, Reflect.get(wanted, name));
  }
}

/** Asks for the page to be drawn again from what it has loaded. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** Asks for the page to be loaded again, now. */
export function reload() {
  dispatchEvent(new Event("reload"));
}
