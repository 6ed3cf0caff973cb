// Talking to the table, and telling the player when it refuses.

const PATIENCE_MS = 4000;
const RETRY_AFTER_MS = [300, 700, 1500, 2500];
const TOAST_MS = 5000;

const toastElement = document.getElementById("toast");
let toastTimer;

export function toast(text) {
  // An open dialog covers everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(toastElement);
  toastElement.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastElement.textContent = ""), TOAST_MS);
}

export function uniqueId() {
  // randomUUID does not exist on plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

/** The response, or null once the player has been told why there is none. */
export async function request(url, options = {}, { retry = false, quiet = false } = {}) {
  for (const pause of [...(retry ? RETRY_AFTER_MS : []), null]) {
    try {
      const response = await fetch(url, { ...options, signal: retry ? AbortSignal.timeout?.(PATIENCE_MS) : null });
      if (response.ok) return response;
      if (response.status === 401) location.assign("/");
      const refusal = await response.json().catch(() => ({ error: response.statusText }));
      if (!quiet) toast(refusal.error);
      return null;
    } catch {
      if (pause !== null) await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  if (!quiet) toast(document.body.dataset.offline);
  return null;
}

/** Post JSON or a FormData, and follow the answer. Only what is harmless to repeat may be retried. */
export async function send(url, body, { retry = false } = {}) {
  const content =
    body instanceof FormData ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await request(url, { method: "POST", ...content }, { retry });
  if (!response) return null;
  const answer = await response.json();
  if (typeof answer.go === "string") {
    sessionStorage.notice = answer.notice ?? "";
    if (answer.go) location.assign(answer.go);
    else location.reload();
  } else if (answer.notice) toast(answer.notice);
  return answer;
}

if (sessionStorage.notice) toast(sessionStorage.notice);
sessionStorage.removeItem("notice");
