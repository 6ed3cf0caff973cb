// Fetches each editor's script when a page or a sheet first shows it.

import { openSheet } from "/static/sheets.js";

const MODULES = {
  "card-editor": "./library/card_editor.js",
  "track-editor": "./library/track_editor.js",
  "import-preview": "./library/import_preview.js",
};

function load() {
  for (const [tag, path] of Object.entries(MODULES)) {
    if (!customElements.get(tag) && document.querySelector(tag)) import(path);
  }
}

// A phone may reload a page whenever it wakes, so a sheet with an editor in it comes back.
const REOPEN = `reopen:${document.body.dataset.game}:${location.pathname}`;
const interrupted = sessionStorage.getItem(REOPEN);
if (interrupted) openSheet(interrupted);
sessionStorage.removeItem(REOPEN);
addEventListener("pagehide", () => {
  const address = document.querySelector("dialog[open] [data-reopen]")?.dataset.reopen;
  if (address) sessionStorage.setItem(REOPEN, address);
});

addEventListener("redrawn", load);
load();
