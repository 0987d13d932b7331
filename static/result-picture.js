// The end of a game as a picture. It is drawn on the phone, so it needs no signal.
const WIDTH = 1080;
const MARGIN = 80;
const ROOM = WIDTH - 2 * MARGIN;
const SANS = 'system-ui, "Segoe UI", Roboto, sans-serif';
// A picture is the same in light and dark.
const [CARD, INK, MUTED, GOLD] = ["#fffdf7", "#26201a", "#665b4d", "#f0c04a"];

// The lines of `text` in the present font. Partners part at their slash; a word wider than a line is broken, not cut.
function wrap(pen, text, room) {
  const fits = (line) => pen.measureText(line).width <= room;
  if (fits(text)) return [text];
  const partners = text.replace(/ \/ /g, "\u00a0/\n").split("\n");
  if (partners.length > 1) return partners.flatMap((name) => wrap(pen, name, room));
  const lines = [];
  for (const word of text.split(" ")) {
    const last = lines.length - 1;
    if (last >= 0 && fits(`${lines[last]} ${word}`)) {
      lines[last] += ` ${word}`;
      continue;
    }
    lines.push("");
    for (const letter of word) {
      if (fits(lines[lines.length - 1] + letter)) lines[lines.length - 1] += letter;
      else lines.push(letter);
    }
  }
  return lines;
}

function box(pen, colour, x, y, width, height, radius) {
  const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  pen.fillStyle = colour;
  pen.beginPath();
  pen.moveTo(x + radius, y);
  corners.forEach((corner, at) => pen.arcTo(...corner, ...corners[(at + 1) % 4], radius));
  pen.fill();
}

// Each part of the picture is its `height`, and how to `draw` it from a given top.

const gap = (height) => ({ height, draw() {} });

function words(pen, text, { size, colour, weight = 400, family = SANS, x = WIDTH / 2, room = ROOM, align = "center" }) {
  const font = (pen.font = `${weight} ${size}px ${family}`);
  const lines = text ? wrap(pen, text, room) : [];
  const leading = 1.25 * size;
  return {
    height: lines.length * leading,
    draw(top) {
      Object.assign(pen, { font, fillStyle: colour, textAlign: align });
      lines.forEach((line, at) => pen.fillText(line, x, top + at * leading + 0.98 * size));
    },
  };
}

function doubleNine(pen) {
  return {
    height: 200,
    draw(top) {
      pen.save();
      pen.translate(WIDTH / 2, top + 100);
      pen.rotate(-0.14);
      box(pen, CARD, -160, -80, 320, 160, 22);
      box(pen, INK, -2, -62, 4, 124, 2);
      for (const x of [-124, -82, -40, 40, 82, 124]) {
        for (const y of [-44, 0, 44]) box(pen, INK, x - 15, y - 15, 30, 30, 15);
      }
      pen.restore();
    },
  };
}

function badge(pen, logo) {
  const scale = Math.min(480 / logo.naturalWidth, 160 / logo.naturalHeight);
  const [width, height] = [logo.naturalWidth * scale, logo.naturalHeight * scale];
  return {
    height: height + 40,
    draw(top) {
      box(pen, "#fff", (WIDTH - width) / 2 - 20, top, width + 40, height + 40, 28);
      pen.drawImage(logo, (WIDTH - width) / 2, top + 20, width, height);
    },
  };
}

function scoreline(pen, { name, total, won }, family, totalsWidth) {
  const [colour, weight] = won ? [INK, 700] : [MUTED, 400];
  const parts = [
    words(pen, name, { size: 48, colour, weight, x: MARGIN + 48, room: ROOM - 128 - totalsWidth, align: "left" }),
    words(pen, `${total}`, { size: 104, colour, weight, family, x: WIDTH - MARGIN - 40, align: "right" }),
  ];
  const height = Math.max(...parts.map((part) => part.height)) + 24;
  return {
    height: height + 16,
    draw(top) {
      box(pen, won ? GOLD : CARD, MARGIN, top, ROOM, height, 28);
      parts.forEach((part) => part.draw(top + (height - part.height) / 2));
    },
  };
}

// A square, or as much taller as the names need.
export function drawPicture({ headline, sides, lines = [], footer = "" }) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const ofPage = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();
  const [colour, family] = [ofPage("--on-brand"), ofPage("--serif")];
  const logo = [...document.querySelectorAll("#bar img.logo, img.club-logo")].find((each) => each.naturalWidth);
  pen.font = `700 104px ${family}`;
  const totalsWidth = Math.max(...sides.map(({ total }) => pen.measureText(total).width));
  const parts = [
    logo ? badge(pen, logo) : doubleNine(pen),
    gap(24),
    words(pen, headline, { size: headline.length > 14 ? 72 : 120, colour: ofPage("--gold-on-brand"), weight: 700, family }),
    gap(32),
    ...[...sides].sort((a, b) => b.total - a.total).map((side) => scoreline(pen, side, family, totalsWidth)),
    gap(20),
    ...lines.map((line) => words(pen, line, { size: 46, colour })),
    gap(28),
    words(pen, footer, { size: 36, colour }),
  ];
  const height = parts.reduce((sum, part) => sum + part.height, 0);
  Object.assign(canvas, { width: WIDTH, height: Math.max(WIDTH, height + 1.5 * MARGIN) });
  box(pen, ofPage("--brand"), 0, 0, WIDTH, canvas.height, 0);
  let top = (canvas.height - height) / 2;
  for (const part of parts) {
    part.draw(top);
    top += part.height;
  }
  return canvas;
}

// Call it from the tap itself: Safari shares only then, which is also why this does not wait for `toBlob`.
// Answers true if it was saved as a file, where the browser cannot share.
export async function sharePicture({ fileName = "doble-nueve.png", ...result }) {
  const bytes = atob(drawPicture(result).toDataURL().split(",")[1]);
  const file = new File([Uint8Array.from(bytes, (each) => each.charCodeAt(0))], fileName, { type: "image/png" });
  if ("canShare" in navigator && "share" in navigator && navigator.canShare({ files: [file] })) {
    try {
      return await navigator.share({ files: [file] });
    } catch (error) {
      // The player closed the list of apps, or it is still open from the last tap.
      if (["AbortError", "InvalidStateError"].includes(error.name)) return;
    }
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: fileName });
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return true;
}
