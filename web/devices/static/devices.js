// The host's pages for devices.

import { request } from "/static/requests.js";

/** From the address in data-findings, and again every data-every seconds if that is given. */
async function fill(element) {
  const { findings, every } = element.dataset;
  const response = document.hidden && every ? null : await request(findings, {}, { quiet: Boolean(every) });
  if (response) element.innerHTML = await response.text();
  if (every) setTimeout(fill, every * 1000, element);
}

document.querySelectorAll("[data-findings]").forEach(fill);

/** A webcam opens only on this tap, and for one picture. */
async function preview(button) {
  const row = button.closest(".webcam");
  const [picture, failure] = [row.querySelector("img"), row.querySelector(".notice")];
  button.setAttribute("aria-busy", "true");
  const response = await request(button.dataset.preview, {}, { quiet: true });
  if (response) picture.src = URL.createObjectURL(await response.blob());
  [picture.hidden, failure.hidden] = [!response, Boolean(response)];
  button.removeAttribute("aria-busy");
}

addEventListener("click", ({ target }) => target.dataset.preview && preview(target));

/** A part marked data-for="name=a b" shows only while that field of its form has one of those values. */
function showRelevantParts() {
  for (const part of document.querySelectorAll("[data-for]")) {
    const [name, values] = part.dataset.for.split("=");
    part.hidden = !values.split(" ").includes(part.closest("form").elements[name].value);
  }
}

for (const moment of ["change", "pageshow"]) addEventListener(moment, showRelevantParts);
showRelevantParts();
