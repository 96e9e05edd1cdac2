// Making elements. Text stays text: only `said` takes HTML, and only what the server has escaped.

export const byId = (id) => document.getElementById(id);

export function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, { style = {}, onclick, ...attributes }, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) element.setAttribute(name, name === "class" ? classes(value) : value);
  }
  for (const [name, value] of Object.entries(style)) {
    if (isGiven(value)) element.style.setProperty(name, value);
  }
  if (onclick) element.addEventListener("click", onclick);
  return put(element, children);
}

/** Replaces an element's children. Lists are flattened, and false or missing ones left out. */
export function put(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => isGiven(child) && child !== ""),
  );
  return element;
}

const isGiven = (value) => value !== undefined && value !== null && value !== false;
const classes = (value) => [value].flat().filter(Boolean).join(" ");

export function button(label, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, ...attributes }, label);
}

export function said(html, element = make("div", { class: "said" })) {
  element.innerHTML = html;
  for (const time of element.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
  }
  return element;
}

export function emblem(kind) {
  const use = shape("use", { href: `#${kind.replaceAll(" ", "-")}` });
  return shape("svg", { class: "emblem", viewBox: "0 0 512 512", "aria-hidden": "true" }, use);
}

/** One of the page's own words, from its template. */
export function word(name, ...values) {
  return byId("words").dataset[name].replaceAll("{}", () => values.shift());
}

/** Shows a dialog, and gives the value of the button that closed it. */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
