// A form's fields as JSON: "a.b" nests, "a.0" and "a[]" make lists, and empty fields are left out.

export function withFields(base, form, submitter) {
  const result = JSON.parse(JSON.stringify(base));
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled")) continue;
    if (field.type === "submit" && field !== submitter) continue;
    const value = valueOf(field);
    if (value !== undefined) place(result, field.name, value);
  }
  return closeGaps(result);
}

function valueOf(field) {
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (["checkbox", "radio"].includes(field.type) && !field.checked) return undefined;
  if (field.value.trim() === "") return undefined;
  if ("json" in field.dataset) return JSON.parse(field.value);
  return ["number", "range"].includes(field.type) ? Number(field.value) : field.value;
}

function place(target, name, value) {
  const path = name.replace(/\[\]$/, ".[]").split(".");
  const last = path.pop();
  path.forEach((step, index) => {
    const next = path[index + 1] ?? last;
    target = target[step] ??= /^(\d+|\[\])$/.test(next) ? [] : {};
  });
  if (last === "[]") target.push(value);
  else target[last] = value;
}

function closeGaps(value) {
  if (Array.isArray(value)) return value.filter(() => true).map(closeGaps);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, closeGaps(inner)]));
}
