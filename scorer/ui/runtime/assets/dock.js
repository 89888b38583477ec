// The dock: Back closes it, and it never hides the piece that it is about.

const PANELS = ".dock, .view";
const CLEARANCE = 10; // px around the piece

let shownPiece = null;
let pieceTop = null; // where it was on the screen at the last tap

// An open panel has an entry of its own in the browser's history, at the same address.
function keepHistory() {
  const open = Boolean(document.querySelector(PANELS));
  if (open && !history.state?.panel) history.pushState({ panel: true }, "");
  else if (!open && history.state?.panel) {
    history.replaceState(null, "");
    history.back();
  }
}

function wentBackFromPanel() {
  return !history.state?.panel && document.querySelector(PANELS);
}

function scrollerOf(element) {
  const { overflowY } = getComputedStyle(element);
  const scrolls = /auto|scroll/.test(overflowY) && !element.matches(".window");
  return scrolls || !element.parentElement ? element : scrollerOf(element.parentElement);
}

function notePiece() {
  pieceTop = document.querySelector(".chosen")?.getBoundingClientRect().top ?? null;
}

// What stands above the photo comes and goes with the scores, and not every browser makes up for that.
function keepPieceStill(piece) {
  if (piece && pieceTop !== null) scrollerOf(piece).scrollBy(0, piece.getBoundingClientRect().top - pieceTop);
  pieceTop = null;
}

// Once for each piece, so that the player can still scroll away from it.
function showPiece() {
  const piece = document.querySelector(".chosen");
  const dock = document.querySelector(".dock");
  const which = piece && `${piece.dataset.tap ?? piece.getAttribute("cx")} ${Boolean(piece.closest(".zoomed"))}`;
  if (which === shownPiece) return keepPieceStill(piece);
  pieceTop = null;
  shownPiece = which;
  if (!piece || !dock) return;
  const frame = piece.closest(".window");
  if (frame) {
    const [inner, outer] = [piece, frame].map((one) => one.getBoundingClientRect());
    const beyond = (low, high) => Math.min(0, inner[low] - outer[low]) + Math.max(0, inner[high] - outer[high]);
    frame.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }
  const [box, cover] = [piece, dock].map((one) => one.getBoundingClientRect());
  const floor = (box.left < cover.right ? cover.top : innerHeight) - CLEARANCE;
  const top = box.bottom > floor ? box.bottom - floor : Math.min(0, box.top - CLEARANCE);
  scrollerOf(piece).scrollBy({ top, behavior: calm() });
}
