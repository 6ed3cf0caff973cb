// Fetches each editor's script when a page or a sheet first shows it.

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

addEventListener("redrawn", load);
load();
