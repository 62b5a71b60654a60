// Every page works without this script. It lets a card be decided where it stands, and from the keyboard.
"use strict";

// The second half of a double click, or of a double key press, must not act on what has only just appeared.
const glance = 600; // milliseconds
let pageAppeared = performance.now();
let cardAppeared = -glance;
let byPointer = false;
let lastDecided = null;

const cards = () => [...document.querySelectorAll("[data-card]")];

function goTo(card) {
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", "#" + card.id); // so that a reload comes back here
}

function move(from, step) {
  const all = cards();
  const next = from ? all[all.indexOf(from) + step] : all.find(card => card.getBoundingClientRect().top >= 0);
  if (next) {
    goTo(next);
  } else if (step > 0) {
    document.querySelector("a[rel=next]")?.focus();
  }
}

function setEnabled(card, enabled) {
  for (const button of card.querySelectorAll(":scope > form button")) button.disabled = !enabled;
}

// send posts a form, and returns the notice that the server answers with.
async function send(form, button) {
  const body = new URLSearchParams({ stay: "" });
  if (button?.name) body.set(button.name, button.value);
  try {
    const response = await fetch(button?.getAttribute("formaction") ?? form.action, { method: "POST", body });
    const notice = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("outcome");
    notice.removeAttribute("id");
    return { ok: response.ok, notice };
  } catch {
    const notice = document.createElement("div");
    notice.className = "notice failed";
    notice.textContent = "The server did not answer. Try again.";
    return { ok: false, canRetry: true, notice };
  }
}

// decide leaves the buttons where they are, disabled, so that nothing new comes under the pointer.
async function decide(card, form, button) {
  const isUndo = form.closest(".notice") !== null;
  const byKeyboard = !byPointer;
  card.focus({ preventScroll: true });
  setEnabled(card, false);
  if (button) button.disabled = true;
  const { ok, canRetry, notice } = await send(form, button);
  card.querySelector(":scope > .notice")?.remove();
  card.append(notice);
  const isOpenAgain = ok && isUndo && "reopens" in card.dataset;
  setEnabled(card, isOpenAgain || (canRetry === true && !isUndo));
  if (ok && !isUndo) lastDecided = card;
  if (ok && !isUndo && byKeyboard && document.activeElement === card) {
    move(card, 1);
    cardAppeared = performance.now();
  }
}

document.addEventListener("pointerdown", () => { byPointer = true; });

document.addEventListener("submit", event => {
  const form = event.target;
  if (form.method !== "post") return;
  // Undoing a past decision changes more of the page than its own card, so the page is loaded again.
  const card = form.closest("[data-card]:not([data-reloads])");
  const appeared = byPointer ? pageAppeared : cardAppeared;
  const isUnseen = performance.now() - appeared < glance && !form.closest(".notice");
  if (isUnseen || "sent" in form.dataset) {
    event.preventDefault();
  } else if (card) {
    event.preventDefault();
    decide(card, form, event.submitter);
  } else {
    form.dataset.sent = "";
  }
});

// A page that comes back from the browser's history may be sent again.
window.addEventListener("pageshow", event => {
  if (!event.persisted) return;
  pageAppeared = performance.now();
  for (const form of document.forms) delete form.dataset.sent;
});

document.addEventListener("keydown", event => {
  byPointer = false;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
  const key = event.key.toLowerCase();
  const card = event.target.closest("[data-card]");
  const controlIn = place => [...place?.querySelectorAll("[data-key]:not(:disabled)") ?? []].find(control => control.dataset.key === key);
  if (key === "j" || key === "k") {
    move(card, key === "j" ? 1 : -1);
  } else if (key === "u" && !event.repeat) {
    const place = [card, lastDecided, document.getElementById("outcome")].find(controlIn);
    if (place?.matches("[data-card]")) goTo(place);
    controlIn(place)?.click();
  } else if (!event.repeat) {
    controlIn(card)?.click();
  }
});

document.addEventListener("click", event => {
  const card = event.target.closest("[data-reload]")?.closest("[data-card]");
  if (!card) return;
  event.preventDefault();
  goTo(card);
  location.reload();
});

document.addEventListener("change", ({ target }) => {
  if ("submits" in target.dataset) target.form.requestSubmit();
});

// A file that is too large is refused before it is sent.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.maxBytes) ? target.dataset.tooLarge : "");
  target.reportValidity();
});
