// Sends the server each tap, entry and form. It follows the other scripts that bridge.py names, in one module.

const RETRY = 3000;

let waiting = []; // [number, tap, what was entered], until the server acknowledges the number
let lastNumber = 0;
let revealed = null;
let listeners = null;
let retry = null;
let deliver = null;
let opener = null; // where the keyboard goes back to when the dock closes
let byKeyboard = false;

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

function onClick(event) {
  const target = event.target.closest?.("[data-tap], [data-point], [data-pan], [data-result]");
  if (!target) return;
  const { tap, point, pan, result, busy } = target.dataset;
  if (busy) {
    if (document.body.dataset.busy) return; // an impatient second tap
    document.body.dataset.busy = busy;
  }
  byKeyboard = !event.detail;
  if (!target.closest(".dock")) opener = byKeyboard ? target : null;
  if (tap) send(JSON.parse(tap));
  if (point) send(JSON.parse(point), inPicture(target, event.clientX, event.clientY));
  if (pan) target.closest(".board").querySelector(".window").scrollBy({ left: pan * 176, behavior: calm() });
  if (result) downloadResult(JSON.parse(result));
}

function onChange({ target }) {
  if (target.dataset?.change) send(JSON.parse(target.dataset.change), target.value);
}

function onSubmit(event) {
  if (!event.target.dataset.submit) return;
  event.preventDefault();
  send(JSON.parse(event.target.dataset.submit), Object.fromEntries(new FormData(event.target)));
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
  if (waiting.length) return;
  if (byKeyboard) moveKeyboard();
  byKeyboard = false;
  delete document.documentElement.dataset.waiting;
  delete document.body.dataset.busy;
}

export default function ({ parentElement, data, setTriggerValue }) {
  deliver = setTriggerValue;
  waiting = waiting.filter(([number]) => number > data.done);
  setTimeout(() => onceDrawn(data), 40);
  shareTheme(parentElement);

  listeners?.abort();
  const mine = (listeners = new AbortController());
  const { signal } = mine;
  const onKey = ({ key }) => {
    if (key !== "Escape" || !document.querySelector(".dock")) return;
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
  watchHandles(send, signal);
  watchConnection(data.arrived);
  return () => mine.abort();
}
