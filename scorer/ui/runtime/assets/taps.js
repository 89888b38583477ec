// Sends the server each tap, entry and form. It comes last of the scripts that bridge.py joins in one module.

const RETRY = 3000;

let waiting = []; // [number, tap, what was entered], until the server acknowledges the number
let lastNumber = 0;
let revealed = null;
let listeners = null;
let retry = null;
let deliver = null;
let opener = null; // where the keyboard goes back to when the dock closes
let byKeyboard = false;
let postponed = null; // an export that waits for the server's answer

const calm = () => (matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth");

function flush() {
  clearTimeout(retry);
  if (!waiting.length) return;
  deliver("taps", waiting);
  retry = setTimeout(flush, RETRY);
}

function send(tap, ...entered) {
  lastNumber = Math.max(lastNumber + 1, Date.now()); // higher than any from before a reload
  waiting = [...waiting, [lastNumber, tap, ...entered]];
  document.documentElement.dataset.waiting = "";
  flush();
}

// The tap that an element names, with the photo that the player saw around it.
function meaningOf(element, attribute) {
  const tap = JSON.parse(element.dataset[attribute]);
  const seen = element.closest("[data-seen]")?.dataset.seen;
  return seen ? [...JSON.parse(seen), tap] : tap;
}

function onClick(event) {
  const target = event.target.closest?.("[data-tap], [data-point], [data-pan], [data-outgoing]");
  finishTyping(event.target);
  if (!target) return;
  const { tap, point, pan, outgoing, result, busy } = target.dataset;
  if ((tap || point) && isUnseen(event, target)) {
    document.documentElement.dataset.ignored = "";
    return;
  }
  if (outgoing && waiting.length) {
    event.preventDefault(); // it would hand on the game as it was before the taps that are still on their way
    postponed = outgoing;
    return;
  }
  if (busy) {
    if (document.body.dataset.busy) return; // an impatient second tap
    document.body.dataset.busy = busy;
  }
  byKeyboard = !event.detail;
  notePiece();
  if (!target.closest(".dock")) opener = byKeyboard ? target : null;
  if (tap) send(meaningOf(target, "tap"));
  if (point) send(meaningOf(target, "point"), inPicture(target, event.clientX, event.clientY));
  if (pan) target.closest(".board").querySelector(".window").scrollBy({ left: pan * 176, behavior: calm() });
  if (result) downloadResult(JSON.parse(result));
}

function onChange({ target }) {
  if (!target.dataset?.change) return;
  forgetTyping();
  send(meaningOf(target, "change"), target.value);
}

function onSubmit(event) {
  if (!event.target.dataset.submit) return;
  event.preventDefault();
  send(meaningOf(event.target, "submit"), Object.fromEntries(new FormData(event.target)));
}

// The keyboard follows the dock in and out.
function moveKeyboard() {
  const dock = document.querySelector(".dock");
  if (!dock) opener?.focus({ preventScroll: true });
  else if (!dock.contains(document.activeElement)) dock.focus({ preventScroll: true });
}

// The element may be a few frames away, since Streamlit draws each part of the page when it is ready.
function reveal(selector, frames = 30) {
  const element = document.querySelector(selector);
  const block = document.querySelector(".dock") && innerWidth < 900 ? "start" : "nearest";
  if (element) element.scrollIntoView({ block, inline: "nearest", behavior: calm() });
  else if (frames) requestAnimationFrame(() => reveal(selector, frames - 1));
}

function onceDrawn({ reveal: [count, selector] }) {
  if (selector && count !== revealed) reveal(selector);
  revealed = count;
  askForPictures();
  markScrolling();
  if (waiting.length) return;
  noteAnswered();
  showPiece();
  keepHistory();
  if (byKeyboard) moveKeyboard();
  byKeyboard = false;
  delete document.documentElement.dataset.waiting;
  delete document.body.dataset.busy;
  if (postponed) document.querySelector(`[data-outgoing="${postponed}"]`)?.click();
  postponed = null;
  moveUploads();
}

export default function ({ parentElement, data, setTriggerValue }) {
  deliver = setTriggerValue;
  screenAim = data.aim;
  waiting = waiting.filter(([number]) => number > data.done);
  setTimeout(() => onceDrawn(data), 40);
  shareTheme(parentElement);

  if (!listeners) sendUnsent(send);
  document.cookie = `scorer-phone=${data.phone}; max-age=31536000; path=/; samesite=lax`;

  listeners?.abort();
  const mine = (listeners = new AbortController());
  const { signal } = mine;
  const onKey = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key would answer question after question
    if (event.key !== "Escape" || !document.querySelector(".dock")) return;
    byKeyboard = true;
    send(data.close);
  };
  const catchUp = () => document.hidden || send(null); // another phone may have changed the game meanwhile
  document.addEventListener("click", onClick, { signal });
  document.addEventListener("click", askForPictures, { signal, capture: true });
  document.addEventListener("change", onChange, { signal });
  document.addEventListener("submit", onSubmit, { signal });
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("visibilitychange", catchUp, { signal });
  document.addEventListener("input", noteTyping, { signal });
  document.addEventListener("scroll", markScrolling, { signal, capture: true });
  addEventListener("popstate", () => wentBackFromPanel() && setTimeout(send, 0, data.close), { signal });
  watchHandles(send, signal);
  watchConnection(data.arrived);
  follow(data.follow);
  watchHolding(signal);
  watchMeanings(signal);
  return () => mine.abort();
}
