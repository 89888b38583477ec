// The result as a picture to share. Drawn here because the browser has fonts for a name in any script.

async function downloadResult({ title, headline, rows, photos, strokes, file }) {
  const [width, margin, rowHeight, labelWidth] = [1080, 60, 72, 220];
  const load = (src) => {
    const image = Object.assign(new Image(), { src });
    return image.decode().then(() => image, () => null);
  };
  const images = await Promise.all(photos.map((src) => src && load(src)));
  const columnWidth = (width - 2 * margin - labelWidth) / (rows[0].length - 1);
  const across = Math.min(images.length, 2);
  const slot = (width - 2 * margin) / across;
  const slotHeight = across > 1 ? 460 : 720;
  const tableEnd = 230 + rows.length * rowHeight;
  const height = tableEnd + margin + (images.some(Boolean) ? Math.ceil(images.length / across) * slotHeight : 0);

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

  fill("#fdf9f2", 0, 0, width, height);
  fill("#b8283f", 0, 0, width, 200);
  write(title, margin, 62, width - 2 * margin, "34px", "left", "#ffe3df");
  write(headline, margin, 132, width - 2 * margin, "700 64px", "left", "#fff");
  rows.forEach(([label, ...cells], index) => {
    const top = 230 + index * rowHeight;
    const font = index === 0 || index === rows.length - 1 ? "700 40px" : "38px";
    if (index) fill("#d9ccb8", margin, top, width - 2 * margin, 2);
    write(label, margin, top + rowHeight / 2, labelWidth, font, "left");
    cells.forEach((cell, column) => {
      const middle = margin + labelWidth + (column + 0.5) * columnWidth;
      write(cell, middle, top + rowHeight / 2, columnWidth - 16, font, "center");
    });
  });
  images.forEach((image, index) => {
    if (!image) return;
    const scale = Math.min((slot - 24) / image.width, (slotHeight - 70) / image.height);
    const middle = margin + ((index % across) + 0.5) * slot;
    const top = tableEnd + 30 + Math.floor(index / across) * slotHeight;
    if (across > 1) write(rows[0][index + 1], middle, top + 22, slot - 24, "700 32px", "center");
    const [left, wide, high] = [middle - (image.width * scale) / 2, image.width * scale, image.height * scale];
    pen.drawImage(image, left, top + 50, wide, high);
    for (const casing of [true, false]) {
      for (const [colour, points] of strokes[index]) {
        Object.assign(pen, { strokeStyle: casing ? "#fff" : colour, lineWidth: casing ? 9 : 5, lineCap: "round" });
        pen.beginPath();
        for (const [x, y] of points) pen.lineTo(left + x * wide, top + 50 + y * high);
        pen.stroke();
      }
    }
  });

  const href = URL.createObjectURL(await new Promise((done) => canvas.toBlob(done)));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
