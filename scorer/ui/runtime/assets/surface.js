// Shows markup from the server by changing only what differs, so that pictures, focus and scrolling stay put.

function patch(old, fresh) {
  const kept = [...old.childNodes];
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const was = kept[index];
    if (!was) old.append(node);
    else if (was.nodeName !== node.nodeName) was.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) was.nodeValue = node.nodeValue;
    else if (!was.isEqualNode(node)) {
      const value = node.value;
      for (const { name } of [...was.attributes]) if (!node.hasAttribute(name)) was.removeAttribute(name);
      for (const { name, value } of node.attributes) if (was.getAttribute(name) !== value) was.setAttribute(name, value);
      patch(was, node);
      if (was.matches("input, select")) was.value = value; // once touched, these ignore their markup
    }
  });
  kept.slice(wanted.length).forEach((node) => node.remove());
}

export default function ({ parentElement, data }) {
  let root = parentElement.querySelector(":scope > .surface");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "surface";
  }
  const template = document.createElement("template");
  template.innerHTML = data.html;
  patch(root, template.content);
}
