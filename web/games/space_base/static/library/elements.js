// Building elements without markup, so that what people typed stays text.

/** Attributes that are null, undefined or false are left out, as are such children. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") made.onclick = value;
    else if (name === "aria-pressed" && value !== undefined) made.setAttribute(name, Boolean(value));
    else if (value || value === 0) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

export const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
