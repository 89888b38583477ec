// All that the scripts know of Streamlit's own elements.

const THEME = ["primary-color", "background-color", "secondary-background-color", "text-color", "border-color"];

const streamlitApp = () => document.querySelector(".stApp");
const isConnected = () => streamlitApp().dataset.testConnectionState === "CONNECTED";
const isDrawing = () => streamlitApp().dataset.testScriptState !== "notRunning";

// `name` is "photos" or "decks".
const uploaderInput = (name) => document.querySelector(`[class*="st-key-${name}-"] input[type=file]`);
const uploaderOf = (element) =>
  element.type === "file" && ["photos", "decks"].find((name) => element.closest(`[class*="st-key-${name}-"]`));

// The photo uploader's input, if `element` is in that uploader and Streamlit has disabled it for want of a connection.
const disabledPicker = (element) =>
  element.closest?.('[class*="st-key-photos-"]')?.querySelector("input[type=file]:disabled");

// How many files the input's uploader shows, and how many of those have failed.
function uploadsShown(input) {
  const count = (name) => input.parentElement.querySelectorAll(`[data-testid="${name}"]`).length;
  return { shown: count("stFileChip"), failed: count("stFileChipIconError") };
}

function watchConnectionState(onChange) {
  new MutationObserver(onChange).observe(streamlitApp(), { attributeFilter: ["data-test-connection-state"] });
}

// It asks "Are you connected to the internet?", and bars the page until it is closed.
function closeConnectionDialog() {
  document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]')?.click();
}

// A phone opens its gallery, rather than its files, when the picker asks for pictures and nothing else.
function askForPictures() {
  const picker = uploaderInput("photos");
  if (picker) picker.accept = matchMedia("(pointer: coarse)").matches ? "image/*" : "image/*,.heic,.heif,.hif,.mpo";
}

// Streamlit gives its theme to components only, and the rest of the page needs it too.
function shareTheme(component) {
  const theme = getComputedStyle(component);
  for (const name of THEME) {
    document.documentElement.style.setProperty(`--${name}`, theme.getPropertyValue(`--st-${name}`));
  }
}

function pageFont() {
  return getComputedStyle(streamlitApp()).fontFamily;
}
