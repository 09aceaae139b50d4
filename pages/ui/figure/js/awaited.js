// Marks for the entries that have been added since Python last answered, so that a click shows at once.
function paintAwaited(element, { entries, across, up, marks }, _, state) {
  const answered = new Set(state.settings[entries].text.split("."));
  const awaited = state.text(entries).split(".").filter((entry) => entry && !answered.has(entry));
  const drawing = awaited.map((entry) => {
    const [kind, column, row] = entry.split("-");
    const [tag, attributes, children] = marks[kind];
    return [tag, { ...attributes, style: { "--x": `${(100 * column) / across}%`, "--y": `${100 - (100 * row) / up}%` } }, children];
  });
  patchChildren(element, drawing, state);
}
