// The small board beside the table (leaderboards/live_board.html).
/** @import { Row } from "./rows.js" */
import { request } from "../site/api.js";
import { askSparingly } from "./asking.js";
import { byScore, drawRows, fill } from "./rows.js";
import { watch } from "../site/socket.js";

const ROWS = 6;

const board = /** @type {HTMLElement} */ (document.querySelector(".live-board"));
const table = /** @type {HTMLTableElement} */ (board.querySelector("table"));
const link = /** @type {HTMLAnchorElement} */ (board.querySelector("a.button"));
const { game, among = "", you = "" } = board.dataset;

let day = String(board.dataset.day);
let finished = "finished" in board.dataset;
/** @type {{total: number, playing: number, entries: Row[], house: Row[]} | undefined} */
let latest;
/** @type {(Row & {hidden: boolean, percentile: number | null, set_aside: string | null}) | null} */
let me = null;

/** @param {Record<string, unknown>} cases whether to show the elements with each `data-case` */
function show(cases) {
  for (const [name, holds] of Object.entries(cases)) board.querySelector(`[data-case="${name}"]`)?.toggleAttribute("hidden", !holds);
}

/** As "3rd", or "3." in Danish. @param {number} rank */
function ordinal(rank) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd", other: "th" };
  return rank + (document.documentElement.lang === "da" ? "." : endings[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)]);
}

function draw() {
  if (!latest) return;
  // The socket's row is newer than the one that was asked for.
  const pushed = me?.listed ? latest.entries.find((row) => row.player === me?.player) : undefined;
  const own = me && { ...me, ...pushed, player: me.player ?? you, private: me.private || !me.player };
  const people = latest.entries.map((row) => (own && row === pushed ? own : row));
  const all = [...people, ...(own && !pushed ? [own] : []), ...latest.house].sort(byScore);
  const rows = all.slice(0, ROWS);
  if (own && !rows.includes(own)) rows[ROWS - 1] = own;
  if (own) fill(/** @type {Element} */ (board.querySelector(".standing")), { ...own, rank: ordinal(own.rank ?? 0) });
  drawRows(board, table.tBodies[0], rows);
  fill(board, { total: latest.total, playing: latest.playing });
  table.hidden = !rows.length;
  show({ empty: !rows.length, total: latest.total, unplayed: !own, listed: own?.listed, hidden: own?.hidden });
  const counts = own && !own.hidden && !own.set_aside;
  show({ unlisted: counts && !own.listed, percentile: counts && own.percentile });
  for (const reason of ["too_fast", "copied", "rehearsed"]) show({ [reason]: own?.set_aside === reason });
}

async function askForMyRow() {
  const reply = await request("GET", `/leaderboards/${game}/${day}?limit=${ROWS}&${among}`);
  if (reply.status >= 429) throw new Error("The site is busy.");
  if (!reply.ok) return;
  me = reply.body.me;
  latest ??= reply.body;
  draw();
}

const askLater = askSparingly(askForMyRow);
const askNow = () => askForMyRow().catch(() => askLater(0));

function follow() {
  return watch(
    `/ws/leaderboards/${game}/${day}?brief=true&limit=${ROWS}&${among}`,
    (message) => {
      if (finished && latest && latest.total !== message.total) askLater(message.total);
      latest = message;
      draw();
    },
    (state) => show({ live: state === "live", away: state === "away" }),
  );
}

let isOnScreen = false;
/** @type {(() => void) | null} */
let stopFollowing = null;

/** Nothing is sent to a board that nobody can see. */
function followIfSeen() {
  const isSeen = isOnScreen && !document.hidden;
  if (isSeen === Boolean(stopFollowing)) return;
  stopFollowing?.();
  stopFollowing = isSeen ? follow() : null;
  if (isSeen && finished) askNow();
}

new IntersectionObserver((changes) => {
  isOnScreen = Boolean(changes.at(-1)?.isIntersecting);
  followIfSeen();
}, { rootMargin: "-1px" }).observe(board);
document.addEventListener("visibilitychange", followIfSeen);

document.addEventListener("kabale:finished", (event) => {
  const attempt = /** @type {CustomEvent} */ (event).detail;
  if (!attempt.ranked || attempt.game !== game) return;
  // Around midnight, the game need not be of the day on which the page was opened.
  if (attempt.day !== day) {
    link.href = link.href.replace(day, attempt.day);
    day = attempt.day;
    latest = undefined;
    stopFollowing?.();
    stopFollowing = null;
    followIfSeen();
  }
  finished = true;
  if (stopFollowing) askNow();
});
