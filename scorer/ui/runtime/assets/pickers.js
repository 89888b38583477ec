// The ways in for files: the camera, the gallery, a deck's or a history's file, and dropping them on the page.

const AWAITED = "scorer-photo"; // in storage while a photo is being taken or sent, since Android may end the tab
const AWAITED_FOR = 30 * 60_000; // ms
const TAB = Math.random(); // another tab's note is not this one's to remove

let picking = null; // { upload, tap }, while a picker is open

const aimOf = (button) => ({ upload: button.dataset.upload, tap: JSON.parse(button.dataset.aim) });
const buttonFor = (upload) => root.querySelector(`[data-upload="${upload}"]`);

// A phone opens its gallery, rather than its files, when the picker asks for pictures and nothing else.
// Chrome on Android 14 and later offers the camera only to an input that asks for it.
const TOUCH = matchMedia("(pointer: coarse)").matches;
const GALLERY = { multiple: "", accept: TOUCH ? "image/*" : "image/*,.heic,.heif,.hif,.mpo" };
const PICKERS = {
  gallery: GALLERY,
  camera: TOUCH ? { accept: "image/*", capture: "environment" } : GALLERY,
  file: { multiple: "" },
  history: { multiple: "" },
};

function takeFiles(aim, files) {
  forgetTold();
  if (aim) sendFiles(aim.tap, { file: "deck", history: "history" }[aim.upload] ?? "photo", files);
  else tell("This screen takes no files; drop photos under Score, and a deck under Decks.");
  notePicking(null);
}

function openPicker(button) {
  notePicking(aimOf(button));
  document.getElementById(`pick-${picking.upload}`).click();
}

function notePicking(aim = picking) {
  picking = aim;
  const awaited = picking?.upload === "camera" || outbox.some(({ batch }) => batch?.kind === "photo");
  const note = JSON.parse(localStorage.getItem(AWAITED));
  if (awaited) localStorage.setItem(AWAITED, JSON.stringify({ game: gameInAddress(), at: Date.now(), tab: TAB }));
  else if (note?.tab === TAB) localStorage.removeItem(AWAITED);
}

// Before Streamlit reads the address: back to the game whose photo was lost with the tab.
function resumeEndedTab() {
  const note = JSON.parse(localStorage.getItem(AWAITED));
  if (!note || Date.now() - note.at > AWAITED_FOR || ![null, note.game].includes(gameInAddress())) return;
  localStorage.removeItem(AWAITED);
  const address = new URL(location);
  if (note.game) address.searchParams.set("game", note.game);
  history.replaceState(null, "", address);
  tell("The browser closed this page while a photo was on its way. The game is as you left it; take the photo again if it is missing.");
}

async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const one of some) if (!one.name.startsWith(".")) files.push(...(await filesUnder(one)));
  }
  return files;
}

async function onDrop(event) {
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  if (!items.length) return;
  event.preventDefault(); // else the browser would leave the page to show the file
  const reading = items.map((item) => (item.webkitGetAsEntry() ? filesUnder(item.webkitGetAsEntry()) : item.getAsFile()));
  const files = await Promise.all(reading).then((found) => found.flat(), () => []);
  if (!files.length) return tell("Nothing could be read from what was dropped; choose the files with the button.");
  const isDeck = files.some(({ name }) => /\.zip$|^deck\.json$/i.test(name));
  const button = event.target.closest?.("[data-upload]") ?? buttonFor(isDeck ? "file" : "gallery") ?? buttonFor("history");
  takeFiles(button && aimOf(button), files);
}

// The inputs stand outside the markup, so that no drawing replaces one while its picker is open.
function watchPickers() {
  for (const [upload, attributes] of Object.entries(PICKERS)) {
    const input = Object.assign(document.createElement("input"), { type: "file", id: `pick-${upload}`, hidden: true });
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
    input.addEventListener("cancel", () => notePicking(null));
    input.addEventListener("change", () => {
      const button = buttonFor(upload);
      takeFiles(picking?.upload === upload ? picking : button && aimOf(button), [...input.files]);
      input.value = ""; // so that the same file can be chosen again
    });
    document.body.append(input);
  }
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", onDrop);
}
