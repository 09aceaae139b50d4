// Paint one frame of a map: a pixel for each spot, and a line wherever the verdict changes.
const KIND_COLOURS = [[11, 134, 176], [224, 52, 79], [196, 128, 0]];

function paintRegions(element, paint, _, state) {
  const [frame, shades] = [state.slice(paint.frame), state.look(paint.shades)];
  const last = element.painted;
  const look = String(shades);
  if (last?.buffer === frame.buffer && last.start === frame.byteOffset && last.look === look) return;
  element.painted = { buffer: frame.buffer, start: frame.byteOffset, look };

  const size = Math.round(Math.sqrt(frame.length));
  if (element.image?.width !== size) Object.assign(element, { image: new ImageData(size, size), kinds: new Uint8Array(frame.length) });
  const { image, kinds } = element;
  shade(image, kinds, frame, shades);
  const outline = ["path", { d: boundaryPath(kinds, size), class: "boundary" }, []];
  const canvas = ["canvas", { width: size, height: size, style: { "--half-spot": `${50 / (size - 1)}%` } }, []];
  const viewBox = `0 0 ${10 * (size - 1)} ${10 * (size - 1)}`;
  patchChildren(element, [canvas, ["svg", { class: "layer", viewBox }, [outline]]], state);
  element.firstChild.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
}

// Fills the image and each spot's kind. Pale tints are hard to tell apart, so the spam region is also striped.
function shade(image, kinds, frame, shades) {
  const size = image.width;
  const kindOf = Uint8Array.from(shades, ([kind]) => kind);
  const palette = (extra) => {
    const bytes = shades.flatMap(([kind, strength]) => [...KIND_COLOURS[kind], 14 + 68 * strength + (kind === 1 ? extra : 0)]);
    return new Uint32Array(Uint8Array.from(bytes).buffer);
  };
  const [plain, striped] = [palette(-3), palette(17)];
  const pixels = new Uint32Array(image.data.buffer);
  const period = Math.max(3, Math.round(size / 50));
  for (let row = 0; row < size; row++) {
    const from = (size - 1 - row) * size, to = row * size;
    for (let column = 0; column < size; column++) {
      const number = frame[from + column];
      pixels[to + column] = plain[number];
      kinds[from + column] = kindOf[number];
    }
    for (let column = period - 1 - (row % period); column < size; column += period) pixels[to + column] = striped[frame[from + column]];
  }
}

// Marching squares. Each crossing slides towards the side with fewer like neighbours, which smooths the steps.
function boundaryPath(kinds, size) {
  const within = (index) => Math.min(size - 1, Math.max(0, index));
  const support = (column, row, kind) => {
    let count = 0;
    for (let up = -1; up <= 1; up++) for (let across = -1; across <= 1; across++) {
      if (kinds[within(row + up) * size + within(column + across)] === kind) count++;
    }
    return count - 4.5;
  };
  const crossing = (column, row, across, up) => {
    const kind = kinds[row * size + column];
    if (kind === kinds[(row + up) * size + column + across]) return null;
    const here = Math.max(0.5, support(column, row, kind));
    const there = Math.max(0.5, -support(column + across, row + up, kind));
    const share = here / (here + there);
    return `${Math.round(10 * (column + share * across))} ${Math.round(10 * (size - 1 - row - share * up))}`;
  };
  let path = "";
  for (let row = 0; row < size - 1; row++) for (let column = 0; column < size - 1; column++) {
    const spot = row * size + column;
    const kind = kinds[spot];
    if (kind === kinds[spot + 1] && kind === kinds[spot + size] && kind === kinds[spot + size + 1]) continue;
    const sides = [crossing(column, row, 1, 0), crossing(column, row, 0, 1), crossing(column + 1, row, 0, 1), crossing(column, row + 1, 1, 0)];
    const [first, second, third, fourth] = sides.filter(Boolean);
    path += `M${first} ${second}` + (third ? `M${third} ${fourth ?? first}` : "");
  }
  return path;
}
