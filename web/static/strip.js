// The LED strip as the table screen shows it, with each stretch's name beneath.

export function drawStrip(element, strip) {
  element.hidden = !strip;
  if (!strip) return;
  const { pixels, labels } = strip;
  const pixel = (colour) => Object.assign(document.createElement("i"), { style: `background: ${colour}` });
  const label = ([first, count, name]) =>
    Object.assign(document.createElement("span"), { textContent: name, style: `grid-column: ${first + 1} / span ${count}` });
  element.style.setProperty("--pixels", pixels.length);
  element.replaceChildren(...pixels.map(pixel), ...labels.map(label));
}
