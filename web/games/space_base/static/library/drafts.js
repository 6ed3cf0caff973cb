// What has been typed but not saved outlives a closed sheet, a reload, a closed tab and a refusal.

export class Draft {
  /** A draft belongs to the value that it started from, and lapses when that has changed or its form is saved. */
  constructor(form, name, start) {
    this.key = `draft:${name}:${JSON.stringify(start)}`;
    this.start = JSON.stringify(start);
    form.addEventListener("accepted", () => this.drop());
  }

  load() {
    return JSON.parse(localStorage.getItem(this.key) ?? this.start);
  }

  differs(value) {
    return JSON.stringify(value) !== this.start;
  }

  keep(value) {
    if (this.differs(value)) localStorage.setItem(this.key, JSON.stringify(value));
    else this.drop();
  }

  drop() {
    localStorage.removeItem(this.key);
  }
}
