// What is still being typed counts: it is sent before any other tap, and after a refresh.

const UNSENT = "scorer-unsent";

const gameInAddress = () => new URLSearchParams(location.search).get("game");

function noteTyping({ target }) {
  if (!target.matches?.("input[data-change]")) return;
  sessionStorage.setItem(UNSENT, JSON.stringify([gameInAddress(), meaningOf(target, "change"), target.value]));
}

function forgetTyping() {
  sessionStorage.removeItem(UNSENT);
}

// On an iPhone a tap on a button leaves the field in focus, so it would send no change.
function finishTyping(tapped) {
  const field = document.activeElement;
  if (field !== tapped && field?.matches("input[data-change]")) field.blur();
}

function sendUnsent(send) {
  const unsent = JSON.parse(sessionStorage.getItem(UNSENT));
  forgetTyping();
  if (unsent && unsent[0] === gameInAddress()) send(unsent[1], unsent[2]);
}
