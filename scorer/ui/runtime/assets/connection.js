// The banner: it says when the computer cannot be reached, and whatever else only the browser knows.

const PATIENCE = 1500; // ms before a silence is looked into, and between looks
const PROBE_TIMEOUT = 8000;

const banner = Object.assign(document.createElement("p"), { className: "outage" });
let silentSince = null;
let lookedAt = 0; // Infinity during a look
let outage = null; // "unreachable", "refused" or "connecting"
let told = []; // sentences that stay until the next tap

const tell = (sentence) => told.includes(sentence) || told.push(sentence);
const forgetTold = () => (told = []);

const probe = () => fetch("revision", { signal: AbortSignal.timeout(PROBE_TIMEOUT) }).catch(() => null);

async function lookIntoSilence() {
  lookedAt = Infinity;
  const answer = await probe();
  lookedAt = Date.now();
  if (!answer) outage = "unreachable";
  else if (answer.status === 403) outage = "refused";
  else outage = isConnected() ? null : "connecting";
}

function bannerWords() {
  if (outage === "refused") return "This link's key is out of date; scan the code on the computer again.";
  const kept = outbox.some(({ tap }) => tap) ? " Keep this page open, and what you did will be sent." : "";
  if (outage === "connecting") return `Connecting to the computer again.${kept}`;
  if (outage) return `The computer cannot be reached; check that the scorer is running and on the same network.${kept}`;
  return told.join(" ");
}

function checkConnection() {
  if (!isConnected()) closeConnectionDialog();
  // A socket can look open long after the network has gone, but then taps go unanswered.
  if (isConnected() && !awaitsAnswer()) silentSince = outage = null;
  else if (Date.now() - Math.max((silentSince ??= Date.now()), lookedAt) > PATIENCE) lookIntoSilence();
  showProgress();
  if (banner.textContent !== bannerWords()) banner.textContent = bannerWords();
}

function watchConnection() {
  banner.setAttribute("aria-live", "assertive");
  document.body.append(banner);
  watchConnectionState(() => {
    if (isConnected()) send(null);
    checkConnection();
  });
  setInterval(checkConnection, 250);
}
