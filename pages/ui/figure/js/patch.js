// Make the page match the tree. Elements are reused, so focus and a drag in progress survive.
const SVG = "http://www.w3.org/2000/svg";

function patchChildren(parent, children, state) {
  let current = parent.firstChild;
  for (const child of children) {
    const node = state.look(child) ?? "";
    const tag = Array.isArray(node) ? node[0] : undefined;
    if (!current || current.localName !== tag) {
      const space = tag === "svg" ? SVG : parent.namespaceURI;
      const made = tag ? document.createElementNS(space, tag) : new Text();
      current ? current.replaceWith(made) : parent.append(made);
      current = made;
    }
    if (tag) patchElement(current, node, state);
    else if (current.data !== String(node)) current.data = node;
    current = current.nextSibling;
  }
  while (current) {
    const spare = current;
    current = current.nextSibling;
    spare.remove();
  }
}

function patchElement(element, node, state) {
  const [, attributes, children] = node;
  const shown = (element.shown ??= { attributes: {}, style: {} });
  if (shown.node === node && shown.fixed) return;
  const readings = state.readings;
  if (shown.node !== node) {
    for (const name in shown.attributes) if (!(name in attributes)) showAttribute(element, name, null);
    for (const name in shown.style) if (!(name in (attributes.style ?? {}))) showStyle(element, name, null);
    shown.node = node;
    element.does = attributes.does;
  }
  if (attributes.paint) painter(attributes.paint.kind)(element, attributes.paint, children, state);
  else patchChildren(element, children, state);
  for (const name in attributes) {
    if (name !== "does" && name !== "paint" && name !== "style") showAttribute(element, name, state.look(attributes[name]));
  }
  for (const name in attributes.style) showStyle(element, name, state.look(attributes.style[name]));
  shown.fixed = state.readings === readings; // it looked nothing up, so no gesture can change it
}

function showAttribute(element, name, value) {
  if (element.shown.attributes[name] === value) return;
  element.shown.attributes[name] = value;
  if (name === "value" && element.localName !== "option") {
    if (element.value !== String(value)) element.value = value;
  } else if (value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

function showStyle(element, name, value) {
  if (element.shown.style[name] !== value) element.style.setProperty(name, (element.shown.style[name] = value));
}

function painter(kind) {
  return { states: paintStates, regions: paintRegions, spokes: paintSpokes, awaited: paintAwaited }[kind];
}

function paintStates(element, { states, names }, children, state) {
  patchChildren(element, children, state);
  state.slice(states).forEach((number, index) => showAttribute(element.children[index], "data-state", names[number]));
}
