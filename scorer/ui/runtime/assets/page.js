// Shows each drawing from the server, and turns a click on it into a tap. It comes last of the scripts in shell.py.

const UPDATED = "scorer-updated";

const root = Object.assign(document.createElement("div"), { className: "surface" });
let drawing = null; // the latest: { data, setTriggerValue, parentElement }
let revealed = null;
let opener = null; // where the keyboard goes back to when the dock closes
let byKeyboard = false;
let postponed = null; // an export that waits for the server's answer

const calm = () => (matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth");

// The tap that an element names, after the one that says what its panel showed.
function meaningOf(element, attribute) {
  const tap = JSON.parse(element.dataset[attribute]);
  const seen = element.closest("[data-seen]")?.dataset.seen;
  return seen ? [...JSON.parse(seen), tap] : tap;
}

function onClick(event) {
  if (!root.contains(event.target)) return;
  if (event.isTrusted) forgetTold();
  finishTyping(event.target);
  const target = event.target.closest("[data-tap], [data-point], [data-pan], [data-outgoing], [data-upload], [type=submit]");
  if (!target) return;
  const { tap, point, pan, outgoing, result, busy, upload } = target.dataset;
  if (!pan && isUnseen(event, target)) {
    event.preventDefault(); // it may be a link
    document.documentElement.dataset.ignored = "";
    return;
  }
  if (upload) return openPicker(target);
  if (target.type === "submit") return;
  if (outgoing && outbox.length) {
    event.preventDefault(); // it would hand on the game as it was before the taps that are still on their way
    postponed = outgoing;
    return;
  }
  if (busy && document.body.dataset.busy) return; // an impatient second tap
  byKeyboard = !event.detail;
  notePiece();
  if (!target.closest(".dock")) opener = byKeyboard ? target : null;
  if (tap) enqueue({ tap: meaningOf(target, "tap"), busy });
  if (point) send(meaningOf(target, "point"), inPicture(target, event.clientX, event.clientY));
  if (pan) target.closest(".board").querySelector(".window").scrollBy({ left: pan * 176, behavior: calm() });
  if (result) downloadResult(JSON.parse(result));
}

function onKey(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key would answer question after question
  if (event.key !== "Escape" || !document.querySelector(PANELS)) return;
  byKeyboard = true;
  send(drawing.data.close);
}

// The keyboard follows a panel in and out.
function moveKeyboard() {
  const panel = document.querySelector(".dock") ?? document.querySelector(".view");
  const wanted = opener?.isConnected && !panel?.matches(".dock") ? opener : (panel ?? root.querySelector(".primary"));
  if (!wanted?.contains(document.activeElement)) wanted?.focus({ preventScroll: true });
}

// Nothing under the questions can be reached, by a keyboard or a screen reader either.
function coverPage() {
  const covered = Boolean(root.querySelector(".asking"));
  for (const part of root.querySelectorAll("header, main > :not(:has(.asking))")) part.inert = covered;
}

function reveal([count, selector]) {
  const block = document.querySelector(".dock") && innerWidth < 900 ? "start" : "nearest";
  if (selector && count !== revealed) root.querySelector(selector)?.scrollIntoView({ block, inline: "nearest", behavior: calm() });
  revealed = count;
}

function onceAllIsAnswered() {
  noteAnswered();
  showPiece();
  keepHistory();
  if (byKeyboard) moveKeyboard();
  byKeyboard = false;
  delete document.documentElement.dataset.waiting;
  const link = [...root.querySelectorAll("[data-outgoing]")].find(({ dataset }) => dataset.outgoing === postponed);
  link?.removeAttribute("target"); // Safari opens a new tab only during the tap itself
  link?.click();
  postponed = null;
}

// Only the browser knows whether it came by plain HTTP, over which Chrome holds these downloads back.
function withNotes(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const link of isSecureContext ? [] : content.querySelectorAll('[download$=".bgsplay"], [download$=".zip"]')) {
    const textContent = `If Chrome holds back the .${link.download.split(".").pop()} file, tap Keep.`;
    (link.closest(".row") ?? link).after(Object.assign(document.createElement("p"), { className: "hint", textContent }));
  }
  return content;
}

// A picture that an outage cut off loses its address, so that the next drawing asks for it again.
function forgetPicture({ target }) {
  target.removeAttribute(target.matches("img") ? "src" : "href");
}

function start() {
  if (sessionStorage.getItem(UPDATED)) tell("The scorer was updated.");
  sessionStorage.removeItem(UPDATED);
  watchHolding();
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("visibilitychange", () => document.hidden || send(null)); // another phone may have played on
  root.addEventListener("error", forgetPicture, { capture: true });
  addEventListener("popstate", () => wentBackFromPanel() && setTimeout(send, 0, drawing.data.close));
  watchTyping();
  watchPickers();
  watchHandles();
  watchMeanings();
  watchConnection();
  resendKept();
}

window.draw = (latest) => {
  const { data, parentElement } = latest;
  const before = drawing?.data;
  drawing = latest;
  acknowledge(data.done);
  if (root.parentElement !== parentElement) parentElement.append(root);
  patch(root, withNotes(data.html));
  document.cookie = `scorer-phone=${data.phone}; max-age=31536000; path=/; samesite=lax`;
  if (!before) start();
  else if (before.session !== data.session) {
    tell("The scorer is back.");
    flush();
  }
  coverPage();
  follow(data.follow);
  reveal(data.reveal);
  checkConnection();
  notePicking();
  if (outbox.length) return;
  if (data.release === document.body.dataset.release) return onceAllIsAnswered();
  sessionStorage.setItem(UPDATED, "yes");
  location.reload();
};

resumeEndedTab();
