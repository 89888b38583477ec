// What is typed stays on show until the server has answered it. It is sent before any other tap, and after a refresh.

const UNSENT = "scorer-unsent";

const entered = new WeakMap(); // for each field, the number of the tap that carries its value; Infinity until it is sent

let typedLast = false; // rather than picked with a finger or the mouse

const gameInAddress = () => new URLSearchParams(location.search).get("game");
const isAhead = (field) => entered.get(field) > acknowledged;

// What a field holds that the server's markup does not know yet. It passes to the same field in the next drawing.
function liftEntry(field) {
  const entry = isAhead(field) ? { value: field.value, number: entered.get(field) } : null;
  entered.delete(field);
  return entry;
}

// A field that has been touched ignores its markup, and would go on showing a value that was refused.
function restoreEntry(field, entry) {
  const drawn = field.matches("select") ? (field.querySelector("[selected]") ?? field.options[0])?.value : field.defaultValue;
  const value = entry?.value ?? drawn;
  if (entry) entered.set(field, entry.number);
  if (field.value !== value || (!entry && field.validity.badInput)) field.value = value;
}

function noteTyping({ target }) {
  if (!target.matches(FIELDS) || !root.contains(target)) return;
  entered.set(target, Infinity);
  if (!target.matches("input[data-change]")) return;
  sessionStorage.setItem(UNSENT, JSON.stringify([gameInAddress(), meaningOf(target, "change"), target.value]));
}

function sendEntry({ target, type }) {
  if (patching || !target.dataset?.change || entered.get(target) !== Infinity) return;
  if (type === "focusout" && target === document.activeElement) return; // only the window has lost the focus
  // A date field reports a change at each digit of the year.
  if (type === "change" && target.type.startsWith("date") && target === document.activeElement && typedLast) return;
  sessionStorage.removeItem(UNSENT);
  entered.set(target, send(meaningOf(target, "change"), target.value));
  if ("clears" in target.dataset) target.value = "";
}

function sendForm(event) {
  const form = event.target;
  if (!form.dataset.submit) return;
  event.preventDefault();
  const number = send(meaningOf(form, "submit"), Object.fromEntries(new FormData(form)));
  for (const field of form.elements) entered.set(field, number);
}

// On an iPhone a tap on a button leaves the field in focus, so it would send no change.
function finishTyping(tapped) {
  const field = document.activeElement;
  if (field !== tapped && field?.matches("input[data-change]")) field.blur();
}

function watchTyping() {
  const unsent = JSON.parse(sessionStorage.getItem(UNSENT));
  sessionStorage.removeItem(UNSENT);
  if (unsent && unsent[0] === gameInAddress()) send(unsent[1], unsent[2]);
  document.addEventListener("input", noteTyping);
  document.addEventListener("change", sendEntry);
  document.addEventListener("focusout", sendEntry);
  document.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && sendEntry(event));
  document.addEventListener("keydown", () => (typedLast = true), { capture: true });
  document.addEventListener("pointerdown", () => (typedLast = false), { capture: true });
  document.addEventListener("submit", sendForm);
}
