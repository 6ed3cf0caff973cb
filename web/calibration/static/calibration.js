// The live parts of the calibration pages: the preview, advice, photos and test throws.

import { request, send } from "/static/requests.js";

const PRESENCE_MS = 2000;
const PREVIEW_MS = 200;
const POLL_MS = 500;

export const asJson = (body) => ({
  method: "POST",
  body: JSON.stringify(body),
  headers: { "Content-Type": "application/json" },
});

/** Waits for each turn to end, so that a slow table is never asked twice at once. */
async function whileVisible(pause, work) {
  for (;;) {
    if (!document.hidden) await work();
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

async function refreshPreview() {
  const preview = document.querySelector("[data-preview]");
  if (!preview?.offsetParent) return;
  const response = await request(preview.dataset.preview, {}, { quiet: true });
  const picture = await response?.blob().catch(() => null);
  if (!picture) return;
  const old = preview.src;
  preview.src = URL.createObjectURL(picture);
  await preview.decode().catch(() => {});
  URL.revokeObjectURL(old);
}

function poll(region) {
  let shown;
  whileVisible(POLL_MS, async () => {
    const after = region.querySelector("[data-after]")?.dataset.after ?? "";
    const response = await request(`${region.dataset.poll}?after=${after}`, {}, { quiet: true });
    const html = await response?.text().catch(() => "");
    if (html && html !== shown) region.innerHTML = shown = html;
  });
}

function showPhoto(html) {
  document.getElementById("naming").innerHTML = html;
  document.getElementById("shooting").hidden = Boolean(html);
  scrollTo(0, 0);
}

addEventListener("click", async ({ target }) => {
  if (target.closest("[data-retake]")) showPhoto("");
  const shutter = target.closest("[data-photo]");
  if (!shutter) return;
  shutter.disabled = true;
  const response = await request(shutter.dataset.photo, asJson({ kind: shutter.dataset.kind }));
  shutter.disabled = false;
  if (response) showPhoto(await response.text());
});

addEventListener("change", async ({ target }) => {
  const { correction, die } = target.form?.dataset ?? {};
  if (!correction) return;
  const { kind } = target.selectedOptions[0].dataset;
  if (await send(correction, { die, kind, face: target.value })) target.form.classList.remove("tile--unsure");
});

const { presence } = document.body.dataset;
const finished = Number(document.body.dataset.finished);
whileVisible(PRESENCE_MS, () => request(presence, asJson({ finished }), { quiet: true }));
addEventListener("pagehide", () => fetch(presence, { ...asJson({ finished, leaving: true }), keepalive: true }).catch(() => {}));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
whileVisible(PREVIEW_MS, refreshPreview);
document.querySelectorAll("[data-poll]").forEach(poll);
