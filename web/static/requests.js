// Talking to the table, and telling the player when it refuses.

import { showProblems } from "./problems.js";

const PATIENCE_MS = 4000;
const RETRY_AFTER_MS = [300, 700, 1500, 2500];
const TOAST_MS = 7000;
const LEAVING_MS = 10000;

const toastElement = document.getElementById("toast");
let toastTimer;
let leftAt = -Infinity;

const leaving = () => (leftAt = performance.now());
addEventListener("beforeunload", leaving);
addEventListener("click", ({ target }) => target.closest("a[href]:not([target])") && leaving()); // iOS has no beforeunload

/** A navigation that nobody asked for would cancel one that is under way, so it gives that time to arrive. */
export const unlessLeaving = (navigate) => setTimeout(navigate, Math.max(0, leftAt + LEAVING_MS - performance.now()));

/** An open dialog covers everything outside it, and drops what is inside when its sheet changes. */
export function keepToastOnTop() {
  (document.querySelector("dialog[open]") ?? document.body).append(toastElement);
}

export function toast(text) {
  keepToastOnTop();
  toastElement.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastElement.textContent = ""), TOAST_MS);
}

addEventListener("pointerdown", () => (toastElement.textContent = ""));

/** A refusal stays in its form, if it has one. */
function tell({ error, problems = [{ field: "", text: error }] }, form) {
  if (form?.isConnected) showProblems(form, problems);
  else toast(error);
}

export function uniqueId() {
  // randomUUID does not exist on plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

/** The response, or null once the player has been told why there is none. */
export async function request(url, options = {}, { retry = false, quiet = false, form } = {}) {
  for (const pause of [...(retry ? RETRY_AFTER_MS : []), null]) {
    try {
      const response = await fetch(url, { ...options, signal: retry ? AbortSignal.timeout?.(PATIENCE_MS) : null });
      if (response.ok) return response;
      if (response.status === 401) unlessLeaving(() => location.assign("/"));
      const refusal = await response.clone().json().catch(() => ({ error: document.body.dataset.offline }));
      if (refusal.sheet || refusal.yes) return response; // not refused yet: the player is asked first
      if (!quiet) tell(refusal, form);
      return null;
    } catch {
      if (pause !== null) await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  if (!quiet) tell({ error: document.body.dataset.offline }, form);
  return null;
}

/** Post JSON or a FormData, and follow the answer. Only what is harmless to repeat may be retried. */
export async function send(url, body, { retry = false, form } = {}) {
  const content =
    body instanceof FormData ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await request(url, { method: "POST", ...content }, { retry, form });
  if (!response) return null;
  if (form) showProblems(form, []);
  const answer = await response.json();
  if (!answer.sheet) form?.dispatchEvent(new Event("accepted"));
  if (answer.yes) return confirm(answer.error) ? send(answer.yes, body, { form }) : null;
  if (typeof answer.go === "string") {
    sessionStorage.notice = answer.notice ?? "";
    if (answer.go) location.assign(answer.go);
    else location.reload();
  } else if (answer.notice) toast(answer.notice);
  return answer;
}

if (sessionStorage.notice) toast(sessionStorage.notice);
sessionStorage.removeItem("notice");
