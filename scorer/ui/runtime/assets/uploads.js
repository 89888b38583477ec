// Holds each chosen file until the server has it. Streamlit ignores what is chosen while its socket is down, as it
// is on coming back from the camera, and a photo taken from the page is in no gallery to be chosen again.

const FAILURE_GRACE = 30_000; // a failed upload may be the first sign of an outage

let held = []; // { uploader, files, aim }, in the order chosen
let sending = null; // the batch that Streamlit has now
let arrived = { session: "", names: [] }; // the server's list of the files that it has received
let lost = []; // names of files that were given up, until the next tap
let handingOver = false;
let screenAim = null; // the tap that tells the server what a photo chosen on this screen is for
let pickerAim = null; // likewise, as it was when the picker opened

const filesOnTheirWay = () => [sending, ...held].flatMap((batch) => batch?.files ?? []);

function hold(uploader, input) {
  restarted = false;
  if (input.files.length) held.push({ uploader, files: [...input.files], aim: pickerAim ?? screenAim });
  pickerAim = null;
  input.value = ""; // so that the same file can be chosen again
  if (sending?.failedAt) sending = null;
  moveUploads();
}

function handOver(batch) {
  const input = uploaderInput(batch.uploader);
  if (!batch.aimed) {
    // The server hears first what the files are for, and leaves any screen that has no uploader.
    held.unshift({ ...batch, aimed: true });
    return send(batch.aim);
  }
  if (!input) return lost.push(...batch.files.map(({ name }) => name));
  const transfer = new DataTransfer();
  for (const file of batch.files) transfer.items.add(file);
  input.files = transfer.files;
  sending = { ...batch, input, session: arrived.session, known: arrived.names.length, at: Date.now() };
  handingOver = true;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  handingOver = false;
}

function missingFiles({ files, session, known }) {
  const names = session === arrived.session ? arrived.names.slice(known) : [];
  return files.filter(({ name }) => !(names.includes(name) && names.splice(names.indexOf(name), 1)));
}

// Whether Streamlit may yet deliver the batch, or is still showing that it could not.
function stillBusy(batch) {
  const { shown, failed } = uploadsShown(batch.input);
  if (shown > failed) return (batch.begun = true);
  if (batch.interrupted) return false;
  if (!shown) return !batch.begun; // else it was cancelled
  if (Date.now() - batch.at < 1000) return true; // those may be an earlier batch's failures
  return Date.now() - (batch.failedAt ??= Date.now()) < FAILURE_GRACE && !held.length;
}

// An uploader is replaced once its files are read, and by a restart.
function followSending() {
  const { input, uploader, interrupted, aim } = sending;
  if (input.isConnected && stillBusy(sending)) return;
  const files = missingFiles(sending);
  if (files.length && !input.isConnected && !sending.asked) {
    sending.asked = true; // the server's list may lag behind the uploader, but not behind an answer
    return send(null);
  }
  if (files.length && (interrupted || !uploaderInput(uploader))) held.unshift({ uploader, files, aim });
  else if (!input.isConnected) lost.push(...files.map(({ name }) => name));
  sending = null;
}

function moveUploads() {
  if (!isConnected() && sending) sending.interrupted = true;
  if (!isConnected() || isDrawing() || awaitsAnswer() || document.hidden) return;
  if (sending) followSending();
  if (!sending && held.length) handOver(held.shift());
}

function ownPicker() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", hidden: true });
  input.onchange = () => hold("photos", input);
  return document.body.appendChild(input);
}

function watchUploads() {
  // Chrome on Android 14 and later offers the camera only to an input that asks for it.
  const camera = ownPicker();
  camera.setAttribute("capture", "environment");
  let gallery = null; // stands in for Streamlit's during an outage

  const intercept = (uploader, event) => {
    if (!uploader || handingOver) return;
    event.stopPropagation();
    hold(uploader, event.target);
  };
  const onClick = ({ target }) => {
    lost = [];
    const button = target.closest?.("[data-camera]");
    const uploader = uploaderOf(target);
    const disabled = disabledPicker(target);
    if (button || uploader || disabled) pickerAim = button?.dataset.aim ? JSON.parse(button.dataset.aim) : screenAim;
    if (button) camera.click();
    if (disabled) Object.assign((gallery ??= ownPicker()), { accept: disabled.accept, multiple: true }).click();
    // It may be replaced while its picker is open, and then its event no longer passes the document.
    if (uploader) target.onchange = (event) => intercept(uploader, event);
  };
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("change", (event) => intercept(uploaderOf(event.target), event), { capture: true });
}
