// The result as a picture to share. Drawn here because the browser has fonts for a name in any script.

const MARK_STYLES = "fill fill-rule stroke stroke-width stroke-dasharray stroke-linecap opacity font-family font-weight text-anchor dominant-baseline";

function loadPicture(src) {
  const image = Object.assign(new Image(), { src });
  return image.decode().then(() => image, () => null);
}

// An SVG that is used as a picture gets no style sheet and may fetch nothing, so its photo is drawn separately.
async function copyDrawing(pen, svg, left, top, scale) {
  const view = svg.viewBox.baseVal;
  const [width, height] = [view.width * scale, view.height * scale];
  const copy = svg.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((one, index) => {
    const style = getComputedStyle(one);
    for (const name of MARK_STYLES.split(" ")) copies[index].style.setProperty(name, style.getPropertyValue(name));
    copies[index].style.strokeWidth = (2 * parseFloat(style.strokeWidth)) / scale;
  });
  for (const use of svg.querySelectorAll("use")) copy.append(document.querySelector(use.href.baseVal).cloneNode(true));
  copy.querySelector("image")?.remove();
  for (const [name, value] of Object.entries({ width, height })) copy.setAttribute(name, value);
  const photo = svg.querySelector("image");
  const marks = await loadPicture(`data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`);
  const pixels = photo && (await loadPicture(photo.href.baseVal));
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  const [x, y, wide, high] = ["x", "y", "width", "height"].map((name) => photo?.[name].baseVal.value);
  if (pixels) pen.drawImage(pixels, left + (x - view.x) * scale, top + (y - view.y) * scale, wide * scale, high * scale);
  if (marks) pen.drawImage(marks, left, top);
  pen.restore();
}

async function downloadResult({ title, headline, rows, colours, file }) {
  const [width, margin, rowHeight, labelWidth] = [1080, 60, 72, 220];
  const drawings = [...root.querySelectorAll(".pictures svg.drawing")];
  const columnWidth = (width - 2 * margin - labelWidth) / (rows[0].length - 1);
  const across = Math.min(drawings.length, 2);
  const slot = (width - 2 * margin) / across;
  const slotHeight = across > 1 ? 600 : 900;
  const tableEnd = 230 + rows.length * rowHeight;
  const height = tableEnd + margin + (across ? Math.ceil(drawings.length / across) * slotHeight : 0);

  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  const family = getComputedStyle(root).fontFamily;
  const fill = (colour, ...rectangle) => {
    pen.fillStyle = colour;
    pen.fillRect(...rectangle);
  };
  const write = (text, x, y, room, font, align, colour = "#2d2620") => {
    Object.assign(pen, { font: `${font} ${family}`, textAlign: align, textBaseline: "middle", fillStyle: colour });
    pen.fillText(text, x, y, room);
  };
  const namePlate = (player, middle, top, room) => {
    const { style } = Object.assign(document.createElement("i"), { style: colours[player] });
    fill(style.getPropertyValue("--own"), middle - room / 2, top, room, 56);
    write(rows[0][player + 1], middle, top + 29, room - 12, "700 36px", "center", style.getPropertyValue("--ink"));
  };

  fill("#fdf9f2", 0, 0, width, height);
  fill("#b8283f", 0, 0, width, 200);
  write(title, margin, 62, width - 2 * margin, "34px", "left", "#ffe3df");
  write(headline, margin, 132, width - 2 * margin, "700 64px", "left", "#fff");
  rows.forEach(([label, ...cells], index) => {
    const top = 230 + index * rowHeight;
    const font = index === rows.length - 1 ? "700 40px" : "38px";
    if (index) fill("#d9ccb8", margin, top, width - 2 * margin, 2);
    write(label, margin, top + rowHeight / 2, labelWidth, font, "left");
    cells.forEach((cell, column) => {
      const middle = margin + labelWidth + (column + 0.5) * columnWidth;
      if (index) write(cell, middle, top + rowHeight / 2, columnWidth - 16, font, "center");
      else namePlate(column, middle, top + 8, columnWidth - 8);
    });
  });
  for (const [index, svg] of drawings.entries()) {
    const view = svg.viewBox.baseVal;
    const scale = Math.min((slot - 24) / view.width, (slotHeight - 80) / view.height);
    const middle = margin + ((index % across) + 0.5) * slot;
    const top = tableEnd + 30 + Math.floor(index / across) * slotHeight;
    if (across > 1) namePlate(index, middle, top, slot - 24);
    await copyDrawing(pen, svg, middle - (view.width * scale) / 2, top + (across > 1 ? 56 : 0), scale);
  }

  const href = URL.createObjectURL(await new Promise((done) => canvas.toBlob(done)));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
