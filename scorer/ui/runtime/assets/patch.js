// Shows markup from the server by changing only what differs, so that pictures, focus and scrolling stay put.

const FIELDS = "input, select";

let patching = false; // a field that is taken off the page reports a change that nobody made
let pinned = new Map(); // each element that holds the field in use, and its like in the new markup

const labelOf = (field) => field.getAttribute("aria-label") ?? field.closest("label")?.firstChild.textContent;

// Siblings come and go, so a node is known by what it is rather than by its place.
function keyOf(node) {
  if (!node.matches) return node.nodeName;
  const kind = node.matches("div, section, p, table, form, details") ? node.classList[0] : "";
  return `${node.nodeName} ${node.dataset.key ?? kind ?? ""}`;
}

// The same field in the new markup: by its key, else by the tap that it sends, else by its label.
function counterpart(field, fresh) {
  const fields = [...fresh.querySelectorAll(field.localName)];
  for (const mark of [(one) => one.dataset.key, (one) => one.dataset.change, labelOf]) {
    const like = mark(field) && fields.find((one) => mark(one) === mark(field));
    if (like) return like;
  }
  return null;
}

function pin(field, like, root) {
  const lineage = (node) => (node && node !== root ? [node, ...lineage(node.parentElement)] : []);
  const [was, now] = [field, like].map(lineage);
  const sameShape = was.length === now.length && was.every((node, depth) => node.nodeName === now[depth].nodeName);
  return new Map(sameShape ? was.map((node, depth) => [node, now[depth]]) : []);
}

function patchNode(was, node) {
  if (was.isEqualNode(node)) return;
  if (!was.matches) return void (was.nodeValue = node.nodeValue);
  if (was.matches("details")) node.open = was.open; // the player's own doing
  for (const { name } of [...was.attributes]) if (!node.hasAttribute(name)) was.removeAttribute(name);
  for (const { name, value } of node.attributes) if (was.getAttribute(name) !== value) was.setAttribute(name, value);
  patchChildren(was, node);
}

// No node is ever moved, since that would close a phone's keyboard.
function patchChildren(old, fresh) {
  const [kept, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  const anchor = kept.findIndex((node) => pinned.has(node));
  if (anchor < 0) return patchRun(old, kept, wanted, null);
  const place = wanted.indexOf(pinned.get(kept[anchor]));
  patchRun(old, kept.slice(0, anchor), wanted.slice(0, place), kept[anchor]);
  patchNode(kept[anchor], wanted[place]);
  patchRun(old, kept.slice(anchor + 1), wanted.slice(place + 1), null);
}

function patchRun(parent, kept, wanted, end) {
  const spare = new Map(); // how many more of each key are there than are wanted
  const count = (node, by) => spare.set(keyOf(node), (spare.get(keyOf(node)) ?? 0) + by);
  kept.forEach((node) => count(node, 1));
  wanted.forEach((node) => count(node, -1));
  for (const node of wanted) {
    while (kept.length && keyOf(kept[0]) !== keyOf(node) && spare.get(keyOf(kept[0])) > 0) {
      count(kept[0], -1);
      kept.shift().remove();
    }
    if (kept.length && keyOf(kept[0]) === keyOf(node)) patchNode(kept.shift(), node);
    else {
      count(node, 1);
      parent.insertBefore(node, kept[0] ?? end);
    }
  }
  kept.forEach((node) => node.remove());
}

function patch(root, content) {
  const inUse = document.activeElement;
  const fields = [...root.querySelectorAll(FIELDS)];
  const likes = new Map(fields.filter((one) => one === inUse || isAhead(one)).map((one) => [one, counterpart(one, content)]));
  pinned = likes.get(inUse) ? pin(inUse, likes.get(inUse), root) : new Map();
  const drawn = [...content.querySelectorAll(FIELDS)];
  const entries = new Map([...likes].map(([one, like]) => [drawn.indexOf(like), liftEntry(one)]));
  patching = true;
  patchChildren(root, content);
  root.querySelectorAll(FIELDS).forEach((field, index) => {
    restoreEntry(field, entries.get(index));
    if (index === drawn.indexOf(likes.get(inUse)) && field !== document.activeElement) field.focus({ preventScroll: true });
  });
  patching = false;
}
