// Optional, for the post: sizes each <iframe data-threadgrid> to its content.
"use strict";
{
  /** @type {() => HTMLIFrameElement[]} */
  const frames = () => [...document.querySelectorAll("iframe")].filter((frame) => "threadgrid" in frame.dataset);

  /** @param {HTMLIFrameElement} frame */
  const greet = (frame) => frame.contentWindow?.postMessage("threadgrid-fit", "*");

  addEventListener("message", ({ source, data }) => {
    // A sandboxed frame has no origin, so the sender itself is what gets checked.
    const frame = frames().find((frame) => frame.contentWindow === source);
    const height = data?.threadgridHeight;
    if (frame && Number.isFinite(height)) {
      frame.height = String(Math.min(Math.max(height, 100), 4000));
      greet(frame);
    }
  });
  frames().forEach(greet);
}
