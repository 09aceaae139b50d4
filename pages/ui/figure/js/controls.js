// Buttons, sliders, boxes and the Play button.
function listenForControls(figure) {
  const { root, state } = figure;
  // A finger on a slider may mean to scroll, so its value waits until the finger has gone sideways or proved to be a tap.
  let touch = null;
  const holdBack = (slider) => ([touch.value, slider.value] = [slider.value, Number(slider.min) + state.index(slider.does.slide)]);
  const allow = () => {
    if (touch.value) figure.moveTo([[touch.slider.does.slide, touch.value - touch.slider.min]]);
    touch = null;
  };
  root.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    touch = pointerType === "touch" && target.does?.slide ? { slider: target, clientX, clientY } : null;
  });
  root.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.clientX) > Math.max(6, Math.abs(clientY - touch.clientY))) allow();
  });
  root.addEventListener("pointerup", () => touch && allow());
  root.addEventListener("keydown", () => (touch = null));
  root.addEventListener("click", (event) => {
    const element = doer(event.target, "assign", "play", "append", "copy", "print");
    const { assign, press, play, append, word, copy } = element?.does ?? {};
    // The second click of a double click may land on a button that has just replaced the first.
    if (event.detail > 1 && press !== figure.lastPress) return;
    figure.lastPress = press;
    if (press) element.setAttribute("aria-busy", "true");
    if (copy) copyText(element, copy);
    if (element?.does.print) print();
    if (play) togglePlay(figure, element);
    if (append) figure.assign([[append, `${state.text(append)} ${word}`.trimStart()]]);
    if (assign) figure.assign(assign.map(([name, value]) => [name, state.look(value)]), state.look(press));
  });
  root.addEventListener("input", ({ target }) => {
    const { slide, type } = target.does ?? {};
    if (slide && touch) holdBack(target);
    else if (slide) figure.moveTo([[slide, target.value - target.min]]);
    if (type) {
      figure.edit([[type, target.value]]);
      figure.sendSoon(30);
    }
  });
  for (const type of ["keydown", "pointerdown"]) root.addEventListener(type, () => (figure.keyed = type === "keydown"));
  // A slider that is let go where it began fires no change.
  for (const type of ["pointerup", "touchend"]) root.addEventListener(type, ({ target }) => target.does?.slide && figure.sendSoon(0));
  root.addEventListener("change", ({ target }) => {
    const { slide, enter, press } = target.does ?? {};
    if (slide) figure.sendSoon(figure.keyed ? 120 : 0);
    if (!enter) return;
    target.setCustomValidity("");
    if (target.validity.valid) figure.assign([[enter, target.value]], press);
    else refuse(target, state.text(enter));
  });
}

// A page served without HTTPS has no clipboard, so there the text is offered to be copied by hand.
async function copyText(button, { link, code }) {
  const text = code ?? new URL(link, location.href).href;
  try {
    await navigator.clipboard.writeText(text);
    button.toggleAttribute("data-copied", true);
    setTimeout(() => button.removeAttribute("data-copied"), 2000);
  } catch {
    if (code) getSelection().selectAllChildren(button.previousSibling);
    else prompt("Copy this link", text);
  }
}

// The box goes back to the number that the figure is using, and the browser's own bubble says why.
function refuse(box, kept) {
  box.value = kept;
  box.setCustomValidity(`Enter a number from ${box.min} to ${box.max}. It is still ${kept}.`);
  box.reportValidity();
  box.addEventListener("input", () => box.setCustomValidity(""), { once: true });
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
