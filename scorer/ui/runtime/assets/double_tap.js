// A tap means what the player saw. The second of a double tap would land on whatever has come under the finger.

const UNSEEN = 350; // ms; nobody reads a new question in less
const SAME_SPOT = 32; // px

const changedAt = new WeakMap(); // when each button last took on another meaning
let previous = null; // the last tap that counted

function watchMeanings() {
  const observer = new MutationObserver((changes) => {
    for (const { target } of changes) changedAt.set(target, performance.now());
  });
  observer.observe(root, { subtree: true, attributeFilter: ["data-tap"] });
}

function noteAnswered() {
  if (previous) previous.answered ??= performance.now();
}

function isUnseen(event, target) {
  if (!event.detail) return false; // a key was pressed
  const now = performance.now();
  const meaning = target.dataset.tap ?? target.dataset.point ?? target.form?.dataset.submit;
  const again =
    previous &&
    now - (previous.answered ?? now) < UNSEEN &&
    Math.hypot(event.clientX - previous.x, event.clientY - previous.y) < SAME_SPOT;
  const wanted = "repeats" in target.dataset && meaning === previous?.meaning;
  if ((again && !wanted) || now - (changedAt.get(target) ?? -UNSEEN) < UNSEEN) return true;
  previous = { x: event.clientX, y: event.clientY, meaning, answered: meaning ? null : now };
  return false;
}
