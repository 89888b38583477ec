// All that the scripts know of Streamlit's own elements.

const streamlitApp = () => document.querySelector(".stApp");
const isConnected = () => streamlitApp().dataset.testConnectionState === "CONNECTED";
const isDrawing = () => streamlitApp().dataset.testScriptState !== "notRunning";

function watchConnectionState(onChange) {
  new MutationObserver(onChange).observe(streamlitApp(), { attributeFilter: ["data-test-connection-state"] });
}

// It asks "Are you connected to the internet?", and bars the page until it is closed.
function closeConnectionDialog() {
  document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]')?.click();
}
