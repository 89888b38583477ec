// Posts the files of a tap in the outbox. They stay there until the tap is acknowledged, because a restart loses what
// was posted and a photo taken from the page is in no gallery to be chosen again.

const STALLED = 20_000; // ms without progress, after which a file is posted afresh
const ATTEMPTS = 3; // that may fail while the computer answers everything else

let uploading = false;

const hasArrived = ({ files, ids, session }, now) => session === now && ids.length === files.length;

// `kind` is "photo", "deck" or "history".
function sendFiles(tap, kind, chosen) {
  const limit = drawing.data.limits[kind];
  const files = chosen.filter(({ size }) => size <= limit);
  for (const { name } of chosen.filter(({ size }) => size > limit)) {
    tell(`${name} is over the limit of ${limit / 1e6} MB for a ${kind}; use a smaller file.`);
  }
  if (files.length) enqueue({ tap, busy: "Sending", batch: { kind, files, ids: [], session: null, failures: 0 } });
}

// Resolves with the finished request, whose status is 0 if it was cut off.
function post(file, kind, onProgress) {
  const request = new XMLHttpRequest(); // fetch reports no progress
  let watchdog = null;
  const alive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => request.abort(), STALLED);
  };
  request.open("POST", `upload?${new URLSearchParams({ kind, name: file.name })}`);
  request.upload.onprogress = ({ loaded }) => {
    alive();
    onProgress(loaded);
  };
  return new Promise((done) => {
    request.onloadend = () => {
      clearTimeout(watchdog);
      done(request);
    };
    alive();
    request.send(file);
  });
}

// Posts the batch's next file, and says whether to go straight on.
async function postNext(item) {
  const { batch } = item;
  const file = batch.files[batch.ids.length];
  const bytes = (files) => files.reduce((sum, { size }) => sum + size, 0);
  const before = bytes(batch.files.slice(0, batch.ids.length));
  const { status, responseText } = await post(file, batch.kind, (loaded) => {
    item.busy = `Sending, ${Math.floor((100 * (before + loaded)) / (bytes(batch.files) || 1))}%`;
    showProgress();
  });
  if (status === 200) batch.ids.push(responseText);
  else if (status === 403 || (!status && (!(await probe())?.ok || ++batch.failures < ATTEMPTS))) return false;
  else {
    tell(status ? responseText : `${file.name} did not arrive; choose it again.`);
    batch.files = batch.files.filter((one) => one !== file);
  }
  batch.failures = 0;
  return true;
}

async function upload(item, session) {
  if (uploading) return;
  const { batch } = item;
  if (batch.session !== session) Object.assign(batch, { session, ids: [] });
  item.busy = "Sending";
  uploading = true;
  while (!hasArrived(batch, session) && (await postNext(item)));
  uploading = false;
  if (!hasArrived(batch, session)) return; // the outbox tries again
  Object.assign(item, batch.files.length ? { busy: "Reading" } : { tap: null, busy: null, batch: null });
  flush();
}
