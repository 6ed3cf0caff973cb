// <import-preview>: shows what its form's file would change, as soon as one is chosen.

import { showProblems } from "/static/problems.js";
import { request } from "/static/requests.js";

class ImportPreview extends HTMLElement {
  connectedCallback() {
    const form = this.closest("form");
    const { file } = form.elements;
    file.addEventListener("change", () => this.show(form));
    // A file that has been mended is chosen again under the same name.
    file.addEventListener("click", () => ((file.value = ""), this.replaceChildren()));
    if (file.files.length) this.show(form);
  }

  async show(form) {
    this.replaceChildren();
    showProblems(form, []);
    const response = await request(this.dataset.url, { method: "POST", body: new FormData(form) }, { form });
    if (response) this.innerHTML = await response.text();
  }
}

customElements.define("import-preview", ImportPreview);
