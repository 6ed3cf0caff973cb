// Fills each [data-findings] from its address, and again every data-every seconds if that is given.

import { request } from "/static/requests.js";

async function fill(element) {
  const { findings, every } = element.dataset;
  const response = document.hidden && every ? null : await request(findings, {}, { quiet: Boolean(every) });
  if (response) element.innerHTML = await response.text();
  if (every) setTimeout(fill, every * 1000, element);
}

document.querySelectorAll("[data-findings]").forEach(fill);
