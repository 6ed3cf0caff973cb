// What has been typed but not saved outlives a closed sheet, a reload and a wrong turn.

export class Draft {
  /** A draft belongs to the value that it started from, and lapses when that has changed. */
  constructor(name, start) {
    this.key = `draft:${name}:${JSON.stringify(start)}`;
    this.start = JSON.stringify(start);
  }

  load() {
    return JSON.parse(sessionStorage.getItem(this.key) ?? this.start);
  }

  differs(value) {
    return JSON.stringify(value) !== this.start;
  }

  keep(value) {
    if (this.differs(value)) sessionStorage.setItem(this.key, JSON.stringify(value));
    else this.drop();
  }

  drop() {
    sessionStorage.removeItem(this.key);
  }
}
