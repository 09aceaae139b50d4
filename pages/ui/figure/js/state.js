// The settings as the browser knows them: Python's values, overlaid with edits that Python has not yet seen.
class State {
  settings = {};
  tables = [];
  edits = new Map();
  indexes = new Map();
  stamp = 0;
  readings = 0;

  receive(settings, tables, seen) {
    Object.assign(this, { settings, tables, stamp: Math.max(this.stamp, seen) });
    for (const [name, edit] of this.edits) if (edit.stamp <= seen || !settings[name]) this.edits.delete(name);
    this.indexes.clear();
  }

  text(name) {
    this.readings++;
    return this.edits.get(name)?.text ?? this.settings[name].text;
  }

  // A value that is not among the stops shows only once Python has answered.
  index(name) {
    this.readings++;
    if (!this.indexes.has(name)) {
      const { stops, text } = this.settings[name];
      const index = stops.indexOf(this.text(name));
      this.indexes.set(name, index < 0 ? stops.indexOf(text) : index);
    }
    return this.indexes.get(name);
  }

  slice({ table, keys }) {
    this.readings++;
    const { shape, numbers } = this.tables[table];
    let [start, size] = [0, numbers.length];
    keys.forEach((name, axis) => (start += (size /= shape[axis]) * this.index(name)));
    return numbers.subarray(start, start + size);
  }

  look(value) {
    while (value?.by) value = value.values[value.by.keys ? this.slice(value.by)[0] : this.index(value.by)];
    return value?.text ? this.text(value.text) : value;
  }

  edit(name, text) {
    if (text === this.text(name)) return false;
    this.edits.set(name, { text, stamp: Infinity });
    this.indexes.delete(name);
    return true;
  }

  // Each message repeats every unseen edit, because Streamlit skips messages that come faster than it reruns.
  message(again) {
    if (![...this.edits.values()].some((edit) => again || edit.stamp === Infinity)) return null;
    const message = { stamp: (this.stamp = Math.max(this.stamp + 1, Date.now())), shared: {}, private: {} };
    for (const [name, edit] of this.edits) {
      edit.stamp = this.stamp;
      message[this.settings[name].shared ? "shared" : "private"][name] = edit.text;
    }
    return message;
  }
}
