// Says when the computer cannot be reached, and catches up when it can. It shares a module with taps.js.

const PATIENCE = 1500; // before a silence is looked into, and between looks
const PROBE_TIMEOUT = 8000;

let banner = null;
let silentSince = null;
let lookedAt = 0; // Infinity during a look
let outage = null; // "unreachable", "refused" or "connecting"
let restarted = false; // until the next tap; an open panel has closed
let updated = false; // likewise

const awaitsAnswer = () => "waiting" in document.documentElement.dataset;

async function lookIntoSilence() {
  lookedAt = Infinity;
  const asking = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(PROBE_TIMEOUT) };
  const answer = await fetch(location.href, asking).catch(() => null);
  lookedAt = Date.now();
  if (!answer) outage = "unreachable";
  else if (answer.status === 403) outage = "refused";
  else outage = isConnected() ? null : "connecting";
}

function outageWords() {
  if (outage === "refused") return "This link's key is out of date; scan the code on the computer again.";
  const kept = filesOnTheirWay().length || awaitsAnswer() ? " Keep this page open, and what you did will be sent." : "";
  if (outage === "connecting") return `Connecting to the computer again.${kept}`;
  if (outage) return `The computer cannot be reached; check that the scorer is running and on the same network.${kept}`;
  if (lost.length) return `${lost.join(", ")} did not arrive; choose it again, or a smaller file.`;
  if (updated) return "The scorer was updated; add again any photo that is missing.";
  return restarted ? "The scorer is back, with the game as last saved." : "";
}

function checkConnection() {
  if (!isConnected()) closeConnectionDialog();
  // A socket can look open long after the network has gone, but then taps go unanswered.
  if (isConnected() && !awaitsAnswer()) silentSince = outage = null;
  else if (Date.now() - Math.max((silentSince ??= Date.now()), lookedAt) > PATIENCE) lookIntoSilence();
  moveUploads();
  if (banner.textContent !== outageWords()) banner.textContent = outageWords();
}

function watchConnection(received) {
  if (arrived.session && arrived.session !== received.session) restarted = true;
  arrived = received;
  if (banner) return;
  // Another release's script is still listening, and the two would take each photo from each other.
  const stale = document.querySelector(".outage") !== null;
  updated = sessionStorage.getItem("updated") === "true";
  sessionStorage.setItem("updated", stale);
  if (stale) location.reload();
  banner = document.body.appendChild(Object.assign(document.createElement("p"), { className: "outage" }));
  banner.setAttribute("aria-live", "assertive");
  document.addEventListener("click", ({ isTrusted }) => isTrusted && (restarted = updated = false));
  watchUploads();
  watchConnectionState(() => {
    // A restarted server knows nothing of this page's uploaders and downloads until it has drawn it again.
    if (isConnected()) send(null);
    checkConnection();
  });
  setInterval(checkConnection, 250);
}
