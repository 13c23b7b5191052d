/** Runs in the page before its own scripts, so that no time is spent talking to the browser. */
export function installProbe() {
  const id = (name) => document.querySelector(`[data-testid="${name}"]`);
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  // A task queued in an animation frame runs once that frame has been laid out and painted.
  const painted = () => new Promise(requestAnimationFrame).then(nextTask);
  const until = (isDone) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(check);
      function check() {
        if (!isDone()) return;
        observer.disconnect();
        resolve();
      }
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      check();
    });

  const instantiate = WebAssembly.instantiateStreaming;
  let memory;
  WebAssembly.instantiateStreaming = async (...parts) => {
    const made = await instantiate(...parts);
    memory = made.instance.exports.memory;
    return made;
  };

  let workerBytes = 0;
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      // `Reply::Done` is the second variant, and ends with the size of the worker's memory.
      this.addEventListener("message", ({ data }) => {
        if (data[0] === 1) workerBytes = new DataView(data.buffer).getFloat64(data.length - 8, true);
      });
    }
  };

  window.probe = {
    id,
    painted,
    until,
    nextTask,
    megabytes: () => memory.buffer.byteLength / 2 ** 20,
    workerMegabytes: () => workerBytes / 2 ** 20,
    button: (name) => [...document.querySelectorAll("button")].find((button) => (button.ariaLabel ?? button.textContent) === name),
    key: (key, on = "grid") => id(on).dispatchEvent(new KeyboardEvent("keydown", { key, code: `Key${key.toUpperCase()}`, bubbles: true })),
    type(name, text) {
      id(name).value = text;
      id(name).dispatchEvent(new Event("input", { bubbles: true }));
    },

    /** Waits for the first picture, and watches for long tasks from then on. */
    async started() {
      await until(() => document.querySelector("main"));
      await painted();
      const time = performance.now();
      await painted();
      const note = ({ duration }) => window.noteLongTask?.(duration, location.hash);
      new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "longtask" });
      return time;
    },

    /** The median time from just after one frame until the frame that shows what `act` did. */
    async frames(runs, act) {
      const times = [];
      for (let run = 0; run < runs; run++) {
        await painted();
        const began = performance.now();
        await act(run);
        await painted();
        times.push(performance.now() - began);
      }
      return times.sort((a, b) => a - b)[runs >> 1];
    },

    /** The time from `act` until the page says that it is done. */
    async job(act, isDone) {
      await painted();
      const began = performance.now();
      act();
      await nextTask();
      await until(isDone);
      return performance.now() - began;
    },
  };
}
