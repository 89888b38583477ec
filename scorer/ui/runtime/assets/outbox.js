// Holds every tap, with any files, until the server acknowledges its number, and sends them in the order made.

const RETRY = 3000; // ms
const KEPT = "scorer-outbox "; // in storage with a game's id, so that a reload or a closed tab loses no tap

let outbox = []; // { number, tap, entered, busy, batch }
let lastNumber = 0;
let acknowledged = 0;
let retry = null;
let keptUnder = null;

const awaitsAnswer = () => "waiting" in document.documentElement.dataset;

function enqueue(item) {
  lastNumber = Math.max(lastNumber + 1, Date.now()); // higher than any from before a reload
  outbox = [...outbox.filter(({ tap }) => tap), { number: lastNumber, entered: [], ...item }];
  document.documentElement.dataset.waiting = "";
  flush();
  return lastNumber;
}

// A tap of null only asks to be drawn again.
const send = (tap, ...entered) => enqueue({ tap, entered });

function flush() {
  clearTimeout(retry);
  showProgress();
  keep();
  if (!outbox.length) return;
  retry = setTimeout(flush, RETRY);
  if (!isConnected()) return;
  const { session } = drawing.data;
  const held = outbox.findIndex(({ batch }) => batch && !hasArrived(batch, session));
  if (held >= 0) upload(outbox[held], session);
  const ready = held < 0 ? outbox : outbox.slice(0, held);
  const taps = ready.map(({ number, tap, entered, batch }) => [number, tap, ...(batch ? [batch.ids] : entered)]);
  const uploads = ready.filter(({ batch }) => batch).map(({ number, batch }) => [number, batch.ids]);
  // With no taps it still brings a drawing, from which a restart is learned.
  if (taps.length || !uploading) drawing.setTriggerValue("taps", { session, taps, uploads });
}

function acknowledge(number) {
  acknowledged = Math.max(acknowledged, number); // a restarted server begins at none
  outbox = outbox.filter((item) => item.number > number);
  keep();
}

// Files cannot be kept, so only the fact that some were on their way is.
function keep() {
  const taps = outbox.filter(({ tap }) => tap).map((item) => ({ ...item, batch: item.batch?.kind }));
  if (keptUnder) localStorage.removeItem(keptUnder);
  keptUnder = taps.length ? (keptUnder ?? KEPT + gameInAddress()) : null;
  if (keptUnder) localStorage.setItem(keptUnder, JSON.stringify(taps));
}

// Under their old numbers, by which the server knows those that it has carried out.
function resendKept() {
  const key = KEPT + gameInAddress();
  const taps = JSON.parse(localStorage.getItem(key)) ?? [];
  localStorage.removeItem(key);
  if (taps.some(({ batch }) => batch && batch !== "photo")) tell("A file was still on its way; choose it again.");
  outbox = [...taps.filter(({ batch }) => !batch), ...outbox];
  if (taps.length) send(null);
}

function showProgress() {
  const slow = outbox.find(({ busy }) => busy);
  if (slow && !outage) document.body.dataset.busy = slow.busy;
  else delete document.body.dataset.busy;
}
