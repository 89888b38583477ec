// A finger that rests on a picture hides its marks, to show what lies under them.

const HOLD = 350; // ms

function watchHolding(signal) {
  const root = document.documentElement;
  let timer = null;
  let held = false;
  const inPicture = ({ target }) => target.closest?.(".window") && !target.closest("[data-drag]");
  const press = (event) => {
    held = false;
    if (inPicture(event)) timer = setTimeout(() => (held = root.toggleAttribute("data-holding", true)), HOLD);
  };
  const release = () => {
    clearTimeout(timer);
    root.removeAttribute("data-holding");
  };
  const swallow = (event) => {
    if (held && event.detail) event.stopImmediatePropagation(); // letting go is no tap
    held = false;
  };
  document.addEventListener("pointerdown", press, { signal });
  document.addEventListener("pointerup", release, { signal });
  document.addEventListener("pointercancel", release, { signal });
  document.addEventListener("click", swallow, { signal, capture: true });
  document.addEventListener("contextmenu", (event) => inPicture(event) && event.preventDefault(), { signal });
  signal.addEventListener("abort", release);
}
