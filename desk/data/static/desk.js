// The pages are whole without this. It fills in late figures, notices changes, and adds keys.
"use strict";

const pause = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));
const byId = (id) => document.getElementById(id);

async function fetchPage(address) {
  const reply = await fetch(address, { headers: { "X-Refill": "yes" }, redirect: "manual" });
  if (reply.type === "opaqueredirect") return null;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  // Parsed this way they would come to life, and reload the page.
  page.querySelectorAll("noscript").forEach((fallback) => fallback.remove());
  return page;
}

// Only the waiting parts are replaced, so nothing that is being typed is lost.
async function refill(waiting) {
  const addressOf = (part) => part.dataset.waiting || location.href;
  for (const address of new Set(waiting.map(addressOf))) {
    const page = await fetchPage(address);
    for (const part of waiting.filter((each) => addressOf(each) === address)) {
      const fresh = page?.getElementById(part.id);
      if (!fresh && page?.getElementById("whole-page")) return;
      if (!fresh) return location.reload();
      if (!fresh.isEqualNode(part)) part.replaceWith(fresh);
    }
  }
}

async function noticeChanges() {
  const { revision, revisionAt } = document.body.dataset;
  const reply = await fetch(revisionAt);
  if (reply.status === 403) throw new Error("Another desk has this port now.");
  if (reply.ok && !byId("job") && !byId("whole-page") && (await reply.text()) !== revision) {
    byId("changed").hidden = false;
    document.body.classList.add("stale");
  }
}

async function watch() {
  for (;;) {
    const waiting = [...document.querySelectorAll("[data-waiting]")];
    await pause(waiting.length ? 0.3 : 3);
    if (document.hidden) continue;
    try {
      await refill(waiting);
      await noticeChanges();
    } catch {
      // It stops asking: whoever takes the port next must not be sent the link.
      byId("closed").hidden = false;
      return document.body.classList.add("stale");
    }
  }
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.repeat) return;
  if (event.target.matches("input:not([type=radio]), textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // With a Chinese input method on, only the key's place says which it is.
  const key = event.key.length === 1 ? event.key : event.code.replace(/^(Key|Digit|Numpad)/, "");
  // Of two rulings that are told of together, the later is the one to undo.
  const control = [...document.querySelectorAll(`[data-key="${CSS.escape(key.toLowerCase())}"]`)].pop();
  if (!control) return;
  event.preventDefault();
  control.click();
  if (control.dataset.then) control.form.elements[control.dataset.then].focus();
});

document.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-copy], [data-back]");
  if (control?.dataset.copy) {
    await navigator.clipboard.writeText(byId(control.dataset.copy).textContent);
    control.textContent = control.dataset.copied;
  } else if (control && history.length > 1) {
    event.preventDefault();
    history.back();
  }
});

let isUnsaved = false;
document.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

document.addEventListener("input", async ({ target: editor }) => {
  if (!editor.dataset.preview) return;
  const text = editor.value;
  isUnsaved = true;
  await pause(0.25);
  if (editor.value !== text) return;
  const body = new URLSearchParams({ text });
  const reply = await fetch(editor.dataset.preview, { method: "POST", body });
  const html = await reply.text();
  if (!reply.ok || editor.value !== text) return;
  const folds = () => [...byId("preview").querySelectorAll("details")];
  const wereOpen = folds().map((fold) => fold.open);
  byId("preview").innerHTML = html;
  folds().forEach((fold, place) => (fold.open = wereOpen[place] ?? true));
});

document.addEventListener("DOMContentLoaded", () => {
  isUnsaved ||= Boolean(document.querySelector("[data-unsaved]"));
  watch();
});
