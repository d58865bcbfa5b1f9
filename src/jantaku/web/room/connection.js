/** The room's socket, which comes back by itself. */

const REFUSED = 4000;
const HEARTBEAT = 8000; // milliseconds of silence before a ping, and again before giving the socket up
const LONGEST_WAIT = 3000;

/**
 * @param {string} id the room's
 * @param {{message: (message: import("../lib/messages.js").ToPage) => void, lost: (isFinal: boolean) => void}} on
 * @returns {import("../lib/api.js").Send}
 */
export function connect(id, on) {
  /** @type {WebSocket} */
  let socket;
  let failures = 0;
  let timer = 0;

  /** @type {(delay: number, work: () => void) => void} */
  const later = (delay, work) => {
    clearTimeout(timer);
    timer = setTimeout(work, delay);
  };
  /** @type {import("../lib/api.js").Send} */
  const send = (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
  const ping = () => {
    send({ type: "ping" });
    later(HEARTBEAT, () => lose(false));
  };
  /** @param {boolean} isFinal */
  const lose = (isFinal) => {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
    on.lost(isFinal);
    if (!isFinal) later(Math.min(LONGEST_WAIT, 250 * 2 ** failures++), open);
  };
  const open = () => {
    const opened = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${id}/socket`);
    socket.onclose = ({ code }) => lose(code === REFUSED);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // A room that fails as it loads must not be asked for again at once, over and over.
      if (Date.now() - opened > LONGEST_WAIT) failures = 0;
      later(HEARTBEAT, ping);
      on.message(message);
    };
    later(HEARTBEAT, ping);
  };
  open();
  return send;
}
