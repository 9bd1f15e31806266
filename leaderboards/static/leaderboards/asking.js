// A socket's message is the same for all. What is the viewer's own must be asked for, and a crowd must ask seldom.

const SHORTEST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 60_000;
const PAUSE_MS_A_PLAYER = 20;
const RETRY_MS = 5_000;

/**
 * Gives a function to call when a board of that many players has changed. Many calls become one run of `ask`, a
 * little later and at random, so that all who watch do not ask at once. A run that fails is tried again.
 * @param {() => Promise<void>} ask
 * @returns {(players: number) => void}
 */
export function askSparingly(ask) {
  let wanted = false;
  let busy = false;

  return async (players) => {
    wanted = true;
    if (busy) return;
    busy = true;
    let pause = Math.min(SHORTEST_PAUSE_MS + players * PAUSE_MS_A_PLAYER, LONGEST_PAUSE_MS);
    while (wanted) {
      await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random() / 2)));
      while (document.hidden) await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
      wanted = false;
      await ask().catch(() => {
        wanted = true;
        pause = Math.max(pause, RETRY_MS);
      });
    }
    busy = false;
  };
}
