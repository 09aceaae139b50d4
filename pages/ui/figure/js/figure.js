// The component's entry point. Streamlit calls it again with each new answer from Python.
class Figure {
  state = new State();

  constructor(parent) {
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "figure" }));
    this.body = this.root.appendChild(Object.assign(document.createElement("div"), { className: "figure-body" }));
    for (const listen of [listenForDrags, listenForCollecting, listenForControls, listenForTips]) listen(this);
  }

  async receive(json, seen) {
    const answer = (this.answer = JSON.parse(json));
    const known = (table) => this.state.tables.find(({ packed, shape }) => packed === table.packed && `${shape}` === `${table.shape}`);
    const tables = await Promise.all(answer.tables.map((table) => known(table) ?? unpacked(table)));
    if (answer !== this.answer) return;
    this.tree = answer.tree;
    this.state.receive(answer.settings, tables, seen);
    this.paint();
  }

  paint() {
    patchChildren(this.body, this.tree, this.state);
    this.root.toggleAttribute("data-waiting", this.state.edits.size > 0);
  }

  edit(values) {
    if (!values.filter(([name, text]) => this.state.edit(name, text)).length) return;
    clearTimeout(this.timer); // a rerun in the middle of a gesture would cost it frames
    this.root.classList.add("used");
    this.paint();
  }

  moveTo(indexes) {
    this.edit(indexes.filter(Boolean).map(([name, index]) => [name, this.state.settings[name].stops[index]]));
  }

  assign(values) {
    this.edit(values);
    this.send();
  }

  send() {
    const message = this.state.message();
    if (message) this.setStateValue("edit", message);
  }

  sendSoon(delay = 120) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), delay);
  }
}

export default function ({ parentElement, data: [json, seen], setStateValue }) {
  const figure = (parentElement.figure ??= new Figure(parentElement));
  figure.setStateValue = setStateValue;
  figure.receive(json, seen);
  return () => clearTimeout(figure.timer);
}
