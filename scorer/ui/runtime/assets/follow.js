// Has the page drawn again when another phone has changed its table, or when the server asked to be called back.

const FOLLOW_EVERY = 400; // ms

let followed = null; // { table, revision, due }, as of the last drawing

// An evening's photos, or a large deck that has just been imported, take a minute.
async function showStudy() {
  const answer = await fetch("progress", { signal: AbortSignal.timeout(PROBE_TIMEOUT) }).catch(() => null);
  const words = await answer?.json().catch(() => null);
  const slow = outbox.find(({ busy }) => busy);
  if (words && slow && !uploading) slow.busy = words;
}

async function followOnce() {
  if (document.body.dataset.busy) return showStudy();
  const asked = followed;
  const idle = () => asked === followed && isConnected() && !document.hidden && !isDrawing() && !awaitsAnswer();
  if (!idle()) return;
  if (performance.now() > asked.due) return send(null);
  const options = { signal: AbortSignal.timeout(PROBE_TIMEOUT) };
  const answer = await fetch(`revision?table=${encodeURIComponent(asked.table)}`, options).catch(() => null);
  const revision = await answer?.json().catch(() => null);
  if (Number.isInteger(revision) && revision !== asked.revision && idle()) send(null);
}

function follow({ table, revision, wait }) {
  const first = !followed;
  followed = { table, revision, due: wait === null ? Infinity : performance.now() + 1000 * wait };
  const again = () => setTimeout(() => followOnce().finally(again), FOLLOW_EVERY);
  if (first) again();
}
