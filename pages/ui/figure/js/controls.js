// Buttons, sliders, boxes and the Play button.
function listenForControls(figure) {
  const { root, state } = figure;
  root.addEventListener("click", (event) => {
    const element = doer(event.target, "assign", "play");
    if (element?.does.play) togglePlay(figure, element);
    else if (element) figure.assign(element.does.assign.map(([name, value]) => [name, state.look(value)]));
  });
  root.addEventListener("input", ({ target }) => {
    const { slide, type } = target.does ?? {};
    if (slide) figure.moveTo([[slide, target.value - target.min]]);
    if (type) {
      figure.edit([[type, target.value]]);
      figure.sendSoon(30);
    }
  });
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

function listenForTips({ root }) {
  const tip = root.appendChild(Object.assign(document.createElement("div"), { className: "tip", hidden: true }));
  const show = ({ target }) => {
    tip.textContent = target.closest("[data-tip]")?.dataset.tip ?? "";
    tip.hidden = !tip.textContent;
    if (tip.hidden) return;
    const [frame, spot] = [root, target].map((element) => element.getBoundingClientRect());
    const left = spot.left + spot.width / 2 - frame.left - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(0, Math.min(frame.width - tip.offsetWidth, left))}px`;
    tip.style.top = `${spot.top - frame.top - tip.offsetHeight - 6}px`;
  };
  root.addEventListener("pointerover", show);
  root.addEventListener("focusin", show);
  root.addEventListener("pointerleave", (event) => (tip.hidden ||= event.pointerType !== "touch"));
}
