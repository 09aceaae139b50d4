// The one piece of a model worked out in the browser: ranking distances, to draw spokes. A browser test holds it to `core`.
function paintSpokes(element, paint, _, state) {
  const [points, x, y, count] = [paint.points, paint.x, paint.y, paint.count].map((value) => state.look(value));
  const distances = points.map(([across, up]) => (across - x) ** 2 + (up - y) ** 2);
  const nearest = [...points.keys()].sort((one, other) => distances[one] - distances[other]).slice(0, count);
  const spot = (across, up) => [`${100 * across}%`, `${100 * (1 - up)}%`];
  const [x1, y1] = spot(x, y);
  const drawing = nearest.flatMap((row) => {
    const [x2, y2] = spot(...points[row]);
    const kind = `kind-${paint.kinds[row]}`;
    return [
      ["line", { x1, y1, x2, y2, class: `spoke ${kind}`, "data-row": row }, []],
      ["circle", { cx: x2, cy: y2, r: 10, class: `halo ${kind}` }, []],
    ];
  });
  patchChildren(element, drawing, state);
}
