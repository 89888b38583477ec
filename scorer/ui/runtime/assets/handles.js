// Points on a photo: where a finger is, and handles that move by dragging or by the arrow keys.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A point of the screen in the picture's own units, and how many of those make one screen pixel.
function inPicture(picture, x, y) {
  const matrix = picture.getScreenCTM().inverse();
  const point = new DOMPoint(x, y).matrixTransform(matrix);
  return [point.x, point.y, matrix.a];
}

// Tell the server that a handle now lies so many screen pixels from where it is drawn.
function dropHandle(handle, right, down) {
  const { x, y, width, height } = handle.getBoundingClientRect();
  const picture = handle.parentElement.querySelector("svg");
  const place = inPicture(picture, x + width / 2 + right, y + height / 2 + down);
  send(meaningOf(handle, "drag"), place);
}

function watchHandles() {
  const press = (start) => {
    const handle = start.target.closest?.("[data-drag]");
    if (!handle) return;
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = (event) => {
      handle.style.translate = `${event.clientX - start.clientX}px ${event.clientY - start.clientY}px`;
    };
    handle.onpointerup = handle.onpointercancel = () => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      dropHandle(handle, 0, 0);
    };
  };
  const nudge = (event) => {
    const step = ARROWS[event.key];
    if (!step || !event.target.dataset?.drag) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 20 : 2;
    dropHandle(event.target, step[0] * pixels, step[1] * pixels);
  };
  document.addEventListener("pointerdown", press);
  document.addEventListener("keydown", nudge);
}
