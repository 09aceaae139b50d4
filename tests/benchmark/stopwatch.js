// Times from an input event to the end of the frames that it changes.
window.stopwatch = {
  arm(eventTypes, watched) {
    this.stop?.();
    const lap = (this.lap = { start: null, frames: [] });
    const begin = (event) => (lap.start ??= event.timeStamp);
    let queued = false;
    const frameEnded = () => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => lap.frames.push(performance.now() - lap.start);
      channel.port2.postMessage(null);
      queued = false;
    };
    const changed = async (records) => {
      const inside = (node) => (node.closest ? node : node.parentElement)?.closest(watched);
      const content = (record) => record.type !== "attributes" || record.target.closest(".figure-body, img");
      const record = records.find((one) => inside(one.target) && content(one));
      if (lap.start === null || queued || !record) return;
      queued = true;
      if (record.target.decode) await record.target.decode();
      requestAnimationFrame(frameEnded);
    };
    const observer = new MutationObserver(changed);
    observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    for (const type of eventTypes) addEventListener(type, begin, true);
    this.stop = () => {
      observer.disconnect();
      for (const type of eventTypes) removeEventListener(type, begin, true);
    };
  },

  // Resolves once frames have stopped changing, or with none if nothing changes in time.
  async frames(patience, quiet) {
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const busy = () => document.querySelector('[data-waiting], [data-test-script-state="running"]');
    for (const end = performance.now() + patience; !this.lap.frames.length && performance.now() < end; ) await pause(10);
    for (let count = -1; quiet && (count < this.lap.frames.length || busy()); await pause(quiet)) count = this.lap.frames.length;
    return this.lap.frames;
  },
};
