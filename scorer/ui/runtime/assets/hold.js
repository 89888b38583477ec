// A finger that rests on a picture hides its marks, to show what lies under them.

const HOLD = 350; // ms

function watchHolding() {
  const page = document.documentElement;
  let timer = null;
  let held = false;
  const inPicture = ({ target }) => target.closest?.(".window") && !target.closest("[data-drag]");
  const press = (event) => {
    held = false;
    if (inPicture(event)) timer = setTimeout(() => (held = page.toggleAttribute("data-holding", true)), HOLD);
  };
  const release = () => {
    clearTimeout(timer);
    page.removeAttribute("data-holding");
  };
  const swallow = (event) => {
    if (held && event.detail) event.stopImmediatePropagation(); // letting go is no tap
    held = false;
  };
  document.addEventListener("pointerdown", press);
  document.addEventListener("pointerup", release);
  document.addEventListener("pointercancel", release);
  document.addEventListener("click", swallow, { capture: true });
  document.addEventListener("contextmenu", (event) => inPicture(event) && event.preventDefault());
}
