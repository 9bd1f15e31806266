// The small board beside the table (leaderboards/live_board.html).
/** @import { Line } from "./lines.js" */
import { request } from "../site/api.js";
import { askSparingly } from "./asking.js";
import { drawLines, fill } from "./lines.js";
import { watch } from "../site/socket.js";

const LINES = 6;

const board = /** @type {HTMLElement} */ (document.querySelector(".live-board"));
const table = /** @type {HTMLTableElement} */ (board.querySelector("table"));
const link = /** @type {HTMLAnchorElement} */ (board.querySelector("a.button"));
const { game, among = "", you = "" } = board.dataset;

let day = String(board.dataset.day);
let finished = "finished" in board.dataset;
/** @type {{total: number, playing: number, entries: Line[]} | undefined} */
let latest;
/** @type {(Line & {hidden: boolean, percentile: number | null}) | null} */
let me = null;

/** @param {Record<string, unknown>} cases whether to show the elements with each `data-case` */
function show(cases) {
  for (const [name, holds] of Object.entries(cases)) board.querySelector(`[data-case="${name}"]`)?.toggleAttribute("hidden", !holds);
}

function draw() {
  if (!latest) return;
  // The socket's line is newer than the one that was asked for.
  const pushed = me?.listed ? latest.entries.find((line) => line.player === me?.player) : undefined;
  const own = me && { ...me, ...pushed, player: me.player ?? you, private: me.private || !me.player };
  const lines = latest.entries.filter((line) => line !== pushed).slice(0, own ? LINES - 1 : LINES);
  if (own) {
    const place = pushed ? latest.entries.indexOf(pushed) : lines.filter((line) => line.rank <= own.rank - Number(!own.listed)).length;
    lines.splice(place, 0, own);
    fill(/** @type {Element} */ (board.querySelector(".standing")), own);
  }
  drawLines(board, table.tBodies[0], lines);
  fill(board, { total: latest.total, playing: latest.playing });
  table.hidden = !lines.length;
  show({ empty: !lines.length, total: latest.total, unplayed: !own, listed: own?.listed, hidden: own?.hidden });
  show({ unlisted: own && !own.listed && !own.hidden, percentile: own?.percentile && !own.hidden });
}

async function askForMyLine() {
  const reply = await request("GET", `/leaderboards/${game}/${day}?limit=${LINES}&${among}`);
  if (reply.status >= 429) throw new Error("The site is busy.");
  if (!reply.ok) return;
  me = reply.body.me;
  latest ??= reply.body;
  draw();
}

const askLater = askSparingly(askForMyLine);
const askNow = () => askForMyLine().catch(() => askLater(0));

function follow() {
  return watch(
    `/ws/leaderboards/${game}/${day}?${among}`,
    (message) => {
      if (finished && latest && latest.total !== message.total) askLater(message.total);
      latest = message;
      draw();
    },
    (state) => show({ live: state === "live", away: state !== "live" }),
  );
}

let stopFollowing = follow();
if (finished) askNow();

document.addEventListener("kabale:finished", (event) => {
  const attempt = /** @type {CustomEvent} */ (event).detail;
  if (!attempt.ranked || attempt.game !== game) return;
  // Around midnight, the game need not be of the day on which the page was opened.
  if (attempt.day !== day) {
    link.href = link.href.replace(day, attempt.day);
    day = attempt.day;
    latest = undefined;
    stopFollowing();
    stopFollowing = follow();
  }
  finished = true;
  askNow();
});
