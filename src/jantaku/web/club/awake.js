/** Keeps the screen on, for a phone that lies on the table and for a projector. */

import { h } from "../lib/dom.js";

/** The Wake Lock API needs HTTPS, which a hall's laptop lacks. Without it, a blank video plays behind the page. */
export function stayAwake() {
  const keep = navigator.wakeLock ? () => navigator.wakeLock.request() : blankVideo();
  // A browser may say no, as in battery saver, or wait for a tap.
  const ask = () => document.hidden || keep().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask, { once: true });
  ask();
}

function blankVideo() {
  const canvas = h("canvas", { width: 2, height: 2 });
  const video = h("video", { class: "awake", playsinline: true, disablepictureinpicture: true, "aria-hidden": true });
  const paint = canvas.getContext("2d");
  video.muted = true;
  video.srcObject = canvas.captureStream();
  document.body.append(video);
  return () => {
    if (paint) paint.fillStyle = getComputedStyle(document.body).backgroundColor;
    paint?.fillRect(0, 0, canvas.width, canvas.height); // it does not begin until it has a frame
    return video.play();
  };
}
