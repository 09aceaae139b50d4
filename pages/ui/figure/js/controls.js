// Buttons, sliders, boxes and the Play button.
function listenForControls(figure) {
  const { root, state } = figure;
  root.addEventListener("click", (event) => {
    const element = doer(event.target, "assign", "play", "append");
    const { assign, play, append, word } = element?.does ?? {};
    if (play) togglePlay(figure, element);
    if (append) figure.assign([[append, `${state.text(append)} ${word}`.trimStart()]]);
    if (assign) figure.assign(assign.map(([name, value]) => [name, state.look(value)]));
  });
  root.addEventListener("input", ({ target }) => {
    const { slide, type } = target.does ?? {};
    if (slide) figure.moveTo([[slide, target.value - target.min]]);
    if (type) {
      figure.edit([[type, target.value]]);
      figure.sendSoon(30);
    }
  });
  // A slider that is let go where it began fires no change.
  for (const type of ["pointerup", "touchend"]) root.addEventListener(type, ({ target }) => target.does?.slide && figure.sendSoon());
  root.addEventListener("change", ({ target }) => {
    const { slide, enter } = target.does ?? {};
    if (slide) figure.sendSoon();
    if (enter && target.reportValidity()) figure.assign([[enter, target.value]]);
  });
}

function togglePlay(figure, button) {
  if (button.toggleAttribute("data-playing") === false) return;
  const { play: name, seconds } = button.does;
  const last = () => figure.state.settings[name].stops.length - 1;
  const from = figure.state.index(name) === last() ? 0 : figure.state.index(name);
  const started = performance.now();
  let reached = figure.state.index(name);
  const advance = () => {
    const takenOver = !button.isConnected || figure.state.index(name) !== reached;
    if (!takenOver && button.hasAttribute("data-playing")) {
      reached = Math.min(last(), from + Math.floor((last() * (performance.now() - started)) / (1000 * seconds)));
      figure.moveTo([[name, reached]]);
      if (reached < last()) return requestAnimationFrame(advance);
    }
    button.removeAttribute("data-playing");
    figure.send();
  };
  advance();
}

// The words that Python prepared for the spot of a map that is nearest the pointer.
function readingAt(event, state) {
  const area = doer(event.target, "readings");
  if (!area || event.type === "focusin") return "";
  const { across, up, grids } = area.does.readings;
  const [column, row] = pointerPosition(event, area).map((at) => Math.round(Math.min(1, Math.max(0, at)) * (across.length - 1)));
  return across[column] + up[row] + grids.map(([grid, words]) => words[state.slice(grid)[row * across.length + column]]).join("");
}

function listenForTips({ root, state }) {
  const tip = root.appendChild(Object.assign(document.createElement("div"), { className: "tip", hidden: true }));
  const show = (event) => {
    const tabbedIn = event.type === "focusin" && event.target.matches('[role="toolbar"] :focus-visible')
      && !event.target.closest('[role="toolbar"]').contains(event.relatedTarget);
    const own = [event.target.closest("[data-tip]")?.dataset.tip, tabbedIn && "The arrow keys move between these."].filter(Boolean).join("\n");
    tip.textContent = own || readingAt(event, state);
    tip.hidden = !tip.textContent;
    if (tip.hidden) return;
    const frame = root.getBoundingClientRect();
    const spot = own ? event.target.getBoundingClientRect() : new DOMRect(event.clientX, event.clientY - 6);
    const left = spot.left + spot.width / 2 - frame.left - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(0, Math.min(frame.width - tip.offsetWidth, left))}px`;
    tip.style.top = `${spot.top - frame.top - tip.offsetHeight - 6}px`;
  };
  root.addEventListener("pointerover", show);
  root.addEventListener("pointermove", (event) => doer(event.target, "readings") && show(event));
  root.addEventListener("focusin", show);
  root.addEventListener("focusout", () => (tip.hidden = true));
  root.addEventListener("pointerleave", (event) => (tip.hidden ||= event.pointerType !== "touch"));
}
