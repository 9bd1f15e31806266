const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const NOT_FOUND = 4404;

/**
 * Keeps a socket open, through lost connections and restarts. Every message is a whole snapshot, so none is missed.
 * @param {string} path as in "/ws/leaderboards/fan/2026-12-25"
 * @param {(message: any) => void} onMessage
 * @param {(state: "live" | "away" | "gone") => void} [onState] "gone" is final: the viewer may no longer watch
 * @returns {() => void} stops watching
 */
export function watch(path, onMessage, onState = () => {}) {
  const stopped = new AbortController();
  /** @type {WebSocket | undefined} */
  let socket;
  let retryMs = FIRST_RETRY_MS;
  let timer = 0;

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onmessage = (event) => {
      retryMs = FIRST_RETRY_MS;
      onState("live");
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (event.code === NOT_FOUND) {
        stop();
        return onState("gone");
      }
      onState("away");
      // At random, so that a restarted server is not met by everyone at once.
      timer = setTimeout(connect, retryMs * (0.5 + Math.random()));
      retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    };
  }

  function stop() {
    stopped.abort();
    hangUp();
  }

  // After a sleep or a change of network, a socket can look open and be dead.
  addEventListener("online", connect, { signal: stopped.signal });
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal: stopped.signal });
  connect();
  return stop;
}
