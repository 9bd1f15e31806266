// The play page: which deal is on the table, and the way from one to the next.
import { recall } from "../../accounts/device.js";
import { requestPatiently } from "../../site/api.js";
import { gettext } from "../../site/i18n.js";
import { loadGame } from "./catalog.js";
import { find, write } from "./drawing/elements.js";
import { changeOptions, options } from "./options.js";
import { ask, dialogNamed } from "./panels/dialogs.js";
import { Ending } from "./panels/ending.js";
import { watchMidnight } from "./panels/midnight.js";
import "./panels/share.js";
import { beginAgain, beginHeld, prepareForOffline } from "./sync/held.js";
import { isInterrupted, keptGames } from "./sync/kept.js";
import { Session } from "./sync/session.js";
import { Table } from "./table.js";
/** @import { Kept } from "./sync/kept.js" */
/** @import { Attempt, Today } from "./types.js" */

/** @typedef {{mode: string, day?: string, number?: number, level?: string}} Start the body that starts an attempt, less its game */

const MOST_TRIES = 3;
const IDLE_MS = 20_000;
const MIDNIGHT_SPREAD_MS = 4000; // so that all who wait for the new day do not ask at once
const noConnection = () => gettext("No connection. Try again in a moment.");

/**
 * As pages/play.py writes it. The page that the device keeps (pages/offline.py) has no day, and every game's address.
 * @type {{game: string, address: string, next_day: string, today: Today | null, attempt: Attempt | null, start: Start, tables?: Record<string, string>}}
 */
const page = JSON.parse(find("#play-data").textContent ?? "");
await loadGame(page.game);
showBoardIfChosen();
const table = new Table(page.game);
const ending = new Ending();
let isStarting = false;
let lastSeen = { id: "", status: "" };

/** @param {Attempt} attempt @param {boolean} isNew */
function open(attempt, isNew) {
  history.replaceState(null, "", page.address + queryFor(attempt));
  find(".play").classList.toggle("unranked", !attempt.ranked);
  table.open(attempt, isNew);
  prepareForOffline();
}

/** The address that shows this game again after a reload, and its deal to anybody else. @param {Attempt} attempt */
function queryFor({ id, mode, number, day }) {
  if (mode === "daily" && day === page.today?.day) return "";
  if (number) return `?deal=${number}&attempt=${id}`;
  return mode === "archive" ? `?day=${day}&attempt=${id}` : `?attempt=${id}`;
}

/** @param {Partial<Start>} wanted */
function beginOnDevice(wanted) {
  const { session } = table;
  return beginHeld(page.game, wanted) ?? (session && session.attempt.number === wanted.number ? beginAgain(session) : null);
}

/** @param {string} path @param {Partial<Start> & {game?: string, at?: number}} body */
async function begin(path, body) {
  if (isStarting) return;
  const isPractice = body.mode === "practice";
  // Where the connection is known to be down, a held deal need not wait for a request to fail.
  const atOnce = isPractice && (!page.today || table.session?.offline) && beginOnDevice(body);
  if (atOnce) return open(atOnce, true);
  isStarting = true;
  const reply = await requestPatiently((tries) => tries < MOST_TRIES, "POST", path, body);
  isStarting = false;
  const instead = isPractice && (!reply || reply.status >= 500) && beginOnDevice(body);
  if (instead) return open(instead, true);
  const message = reply?.ok ? "" : (reply?.body?.error?.message ?? noConnection());
  for (const fault of document.querySelectorAll(".cover .errorlist")) write(fault, message);
  if (reply?.body?.error?.code === "day_over") openNewDay();
  if (message) return table.isPlaying && table.notes.say(message);
  open(reply?.body, true);
  if (reply?.body.position.redeals) table.notes.say(gettext("Get all the cards up that you can before you redeal."));
}

/** @param {Start} what */
const start = (what) => begin("/attempts", { game: page.game, ...what });

/** @returns {Promise<boolean>} */
async function mayLeaveGame() {
  const { session } = table;
  if (!session || !table.isPlaying) return true;
  if (session.attempt.ranked) {
    return ask(gettext("Leave today’s deal for now?"), gettext("You can come back to it, but the clock runs on."), gettext("New deal"));
  }
  return !session.shown.standing.length || ask(gettext("Leave this game?"), gettext("You get new cards instead."), gettext("New deal"));
}

/** @param {string} level */
async function newDeal(level) {
  if (!(await mayLeaveGame())) return;
  if (level !== options.level) changeOptions({ level });
  start({ mode: "practice", level });
}

/** The same cards from the start. A ranked game in play stays the same game; any other is begun anew, unranked. */
async function restart() {
  const { session } = table;
  if (!session) return;
  if (table.isPlaying && session.attempt.ranked) return table.actions.takeAllBack();
  const losesMoves = table.isPlaying && session.shown.standing.length;
  if (losesMoves && !(await ask(gettext("Leave this game?"), gettext("You get the same cards from the start."), gettext("Restart")))) return;
  const { id, number, day } = session.attempt;
  if (number) return start({ mode: "practice", number });
  if (table.isPlaying && !day) {
    await session.catchUp(); // the game is given up only if the next can follow
    if (session.offline || !(await session.settled())) return table.notes.say(noConnection());
    if (session.shown.status === "playing") session.push(["resign"]);
  }
  await session.settled();
  return day ? start({ mode: "archive", day }) : begin(`/attempts/${id}/retry`, { at: 0 });
}

const openNewDay = () => location.assign(page.next_day);

function offerNewDay() {
  const offers = [{ label: gettext("Open it"), act: openNewDay, primary: true }];
  if (table.isPlaying) table.notes.say(gettext("A new deal is ready. You can finish this one first."), { offers, lasting: true });
}

/** A page that shows the old day's deal or result turns over by itself. A game in play is left alone. */
function onMidnight() {
  offerNewDay();
  if (table.isPlaying) return;
  const { session } = table;
  const showsTheDay = session ? session.attempt.ranked && session.attempt.day === page.today?.day && !session.pending.length : page.start.mode === "daily";
  const isUnchanged = () => session === table.session && !isStarting && !document.querySelector("dialog[open]");
  if (showsTheDay) setTimeout(() => isUnchanged() && openNewDay(), Math.random() * MIDNIGHT_SPREAD_MS);
}

/** A game that the day's close has ended is shown as ended. @param {number} now */
function checkClose(now) {
  const { session } = table;
  const closesAt = Date.parse(session?.attempt.closes_at ?? "");
  if (session?.attempt.status === "playing" && now > closesAt && !session.offline) session.catchUp();
}

function onChange() {
  const { session } = table;
  if (!session) return;
  const { id, status } = session.attempt;
  if (lastSeen.id === id && lastSeen.status !== status) document.dispatchEvent(new CustomEvent("kabale:finished", { detail: session.attempt }));
  lastSeen = { id, status };
  if (!table.isPlaying) ending.show(session);
}

function fillGameMenu() {
  const attempt = table.session?.attempt;
  const menu = dialogNamed("game");
  const hidesCards = Boolean(table.view.game.rules.reveal);
  find("[data-do=restart]", menu).hidden = !attempt || (attempt.ranked && table.isPlaying && hidesCards);
  for (const part of menu.querySelectorAll("[data-when-ranked]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-when-ranked") === String(find(".play").classList.contains("unranked")));
  }
}

function showBoardIfChosen() {
  find(".play").classList.toggle("board-closed", options.hideBoard);
}

/** The device may keep several goes at one deal. @param {Kept} kept */
const isInAddress = ({ attempt }) => attempt.id === new URLSearchParams(location.search).get("attempt");

/** The kept page serves every address of its game, so it reads the query itself. It may also be the front page, or another game's. */
function resumeOffline() {
  const query = new URLSearchParams(location.search);
  const isOpen = (/** @type {Kept} */ { attempt: { mode, closes_at } }) => mode !== "race" && !(Date.parse(closes_at ?? "") < Date.now());
  const isFront = /^\/(\w\w\/)?$/.test(location.pathname);
  const kept = keptGames().filter((other) => isOpen(other) && (isFront || other.attempt.game === page.game));
  const named = kept.find(isInAddress) ?? kept.find(({ attempt }) => String(attempt.number) === query.get("deal"));
  const latest = kept.find((other, index) => other.attempt.ranked || (index === 0 && isInterrupted(other)));
  const { attempt } = named ?? (query.has("practice") ? null : latest) ?? {};
  sendTheRest(attempt?.id);
  if (attempt && attempt.game !== page.game) location.replace(page.tables?.[attempt.game] + queryFor(attempt));
  else if (attempt) open(attempt, false);
  else if (query.has("practice")) start({ mode: "practice", level: query.get("practice") || "easy" });
}

/** What any other game still has waiting. @param {string | undefined} onTheTable */
function sendTheRest(onTheTable) {
  for (const { attempt, pending } of keptGames()) if (pending.length && attempt.id !== onTheTable) new Session(attempt).close();
}

/** Goes on with the game that this address showed before. */
function resume() {
  const { attempt, start: wanted } = page;
  const isWanted = (/** @type {Attempt} */ other) =>
    other.game === page.game && other.mode === wanted.mode && (other.number ?? other.day) === (wanted.number ?? wanted.day);
  const kept = keptGames().filter((other) => isWanted(other.attempt));
  const known = attempt || wanted.mode === "daily" ? null : (kept.find(isInAddress) ?? kept[0])?.attempt;
  const found = attempt ?? known;
  sendTheRest(found?.id);
  if (found) open(found, false);
  else if (wanted.level) start(wanted);
  if (known) table.session?.catchUp();
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const buttons = {
  start: () => start(page.start),
  easy: () => start({ mode: "practice", level: "easy" }),
  new: (button) => newDeal(button.dataset.level ?? options.level),
  restart,
  "close-board": () => changeOptions({ hideBoard: true }),
};
document.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-do]"));
  const act = buttons[button?.dataset.do ?? ""];
  if (!button || !act) return;
  button.closest("dialog")?.close();
  act(button);
});
table.addEventListener("change", onChange);
table.addEventListener("over", () => ending.focus());
table.addEventListener("won", () => import("./panels/install.js").then(({ countWin }) => countWin(), () => {}));
document.addEventListener("options", showBoardIfChosen);
document.querySelector("[href='#board']")?.addEventListener("click", () => options.hideBoard && changeOptions({ hideBoard: false }));
dialogNamed("game").addEventListener("opening", fillGameMenu);
if (recall(`guided:${page.game}`)) {
  document.querySelector("[data-guided]")?.remove();
  document.querySelector("[data-do=start]")?.classList.add("primary");
}
// On a slow line these show before this script has come, when a tap would do nothing.
for (const button of document.querySelectorAll(".opening button")) button.removeAttribute("disabled");
if (!page.attempt) table.showBacks(page.game);
if (page.today) {
  resume();
  watchMidnight(page.today, checkClose, onMidnight);
  if (page.attempt?.ranked && page.attempt.day !== page.today.day) offerNewDay();
  setTimeout(prepareForOffline, IDLE_MS);
} else {
  resumeOffline();
}
