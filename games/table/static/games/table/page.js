// The play page: which deal is on the table, and the way from one to the next.
import { request, requestPatiently } from "../../site/api.js";
import { gettext } from "../../site/i18n.js";
import { loadGame } from "./catalog.js";
import { find, write } from "./drawing/elements.js";
import { changeOptions, options } from "./options.js";
import { ask, dialogNamed } from "./panels/dialogs.js";
import { Ending } from "./panels/ending.js";
import { watchMidnight } from "./panels/midnight.js";
import { keptGames } from "./sync/kept.js";
import { Session } from "./sync/session.js";
import { Table } from "./table.js";
/** @import { Attempt, Today } from "./types.js" */

/** @typedef {{mode: string, day?: string, number?: number, level?: string}} Start the body that starts an attempt, less its game */

const MOST_TRIES = 3;
const noConnection = () => gettext("No connection. Try again in a moment.");

/** As pages/play.py writes it. @type {{game: string, address: string, today: Today, attempt: Attempt | null, start: Start}} */
const page = JSON.parse(find("#play-data").textContent ?? "");
await loadGame(page.game);
const table = new Table(page.game);
const ending = new Ending(table.actions.helpCost);
let isStarting = false;
let lastSeen = { id: "", status: "" };

/** @param {Attempt} attempt @param {boolean} isNew */
function open(attempt, isNew) {
  history.replaceState(null, "", page.address + queryFor(attempt));
  table.open(attempt, isNew);
}

/** The address that shows this game again after a reload. @param {Attempt} attempt */
function queryFor({ id, mode, number, day }) {
  if (mode === "daily" && day === page.today.day) return "";
  if (new URLSearchParams(location.search).get("attempt") === id || mode === "custom" || mode === "daily") return `?attempt=${id}`;
  return number ? `?deal=${number}` : `?day=${day}`;
}

/** @param {string} path @param {object} body */
async function begin(path, body) {
  if (isStarting) return;
  isStarting = true;
  const reply = await requestPatiently((tries) => tries < MOST_TRIES, "POST", path, body);
  isStarting = false;
  const message = reply?.ok ? "" : (reply?.body?.error?.message ?? noConnection());
  for (const fault of document.querySelectorAll(".cover .errorlist")) write(fault, message);
  if (reply?.body?.error?.code === "day_over") offerNewDay();
  if (message) return table.isPlaying && table.notes.say(message);
  open(reply?.body, true);
  if (reply?.body.position.redeals && !reply.body.ranked) table.notes.say(find("#redeal-advice").textContent ?? "", { lasting: true });
}

/** @param {Start} what */
const start = (what) => begin("/attempts", { game: page.game, ...what });

/** @returns {Promise<boolean>} */
async function mayLeaveGame() {
  const { session } = table;
  if (!session || !table.isPlaying) return true;
  if (session.attempt.ranked) {
    return ask(gettext("Leave the daily for now?"), gettext("It waits for you under “Today’s deal”, but its clock runs on."), gettext("New deal"));
  }
  return !session.shown.standing.length || ask(gettext("Leave this game?"), gettext("You get a new deal in its place."), gettext("New deal"));
}

/** @param {string} level */
async function newDeal(level) {
  if (!(await mayLeaveGame())) return;
  if (level !== options.level) changeOptions({ level });
  start({ mode: "practice", level });
}

/** The same cards from the start, unranked. Only a game that is over can be tried again. */
async function restart() {
  const { session } = table;
  if (!session) return;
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

function offerNewDay() {
  table.stage.toggleAttribute("data-new-day", true);
  const offers = [{ label: gettext("Open it"), act: () => location.assign(`${page.address}?today`), primary: true }];
  if (table.isPlaying) table.notes.say(gettext("A new day’s deal is ready. You can finish this game first."), { offers, lasting: true });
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
  const { id, status, ranked, day } = session.attempt;
  if (status === "won" && ranked && day === page.today.day) find(".game-tabs [aria-current] .done").hidden = false;
  if (lastSeen.id === id && lastSeen.status !== status) document.dispatchEvent(new CustomEvent("kabale:finished", { detail: session.attempt }));
  lastSeen = { id, status };
  if (!table.isPlaying) ending.show(session);
}

function fillGameMenu() {
  const attempt = table.session?.attempt;
  const link = /** @type {HTMLAnchorElement} */ (find("[data-deal-link]"));
  find("[data-do=restart]", dialogNamed("game")).hidden = !attempt || (attempt.ranked && table.isPlaying);
  link.closest("p")?.toggleAttribute("hidden", !attempt?.number);
  link.href = `${page.address}?deal=${attempt?.number}`;
  write(link, link.href.replace(/^\w+:\/\//, ""));
}

async function share() {
  const { shareResult } = await import(find("[data-do=share]").dataset.module ?? "");
  if (table.session) shareResult(table.session.attempt);
}

/** Goes on with the game that this address showed before, and sends what any other game still has waiting. */
async function resume() {
  const { attempt, start: wanted } = page;
  const kept = keptGames();
  const isWanted = (/** @type {Attempt} */ other) =>
    other.game === page.game && other.mode === wanted.mode && (other.number ?? other.day) === (wanted.number ?? wanted.day);
  const known = attempt || wanted.mode === "daily" ? null : kept.find((other) => isWanted(other.attempt))?.attempt;
  for (const other of kept) if (other.pending.length && other.attempt.id !== (attempt ?? known)?.id) new Session(other.attempt).close();
  const reply = known ? await request("GET", `/attempts/${known.id}`).catch(() => null) : null;
  if (attempt || reply?.ok) open(attempt ?? reply?.body, false);
  else if (wanted.level) start(wanted);
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const buttons = {
  start: () => start(page.start),
  easy: () => start({ mode: "practice", level: "easy" }),
  new: (button) => newDeal(button.dataset.level ?? options.level),
  restart,
  share,
};
document.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-do]"));
  const act = buttons[button?.dataset.do ?? ""];
  if (!button || !act) return;
  button.closest("dialog")?.close();
  act(button);
});
table.addEventListener("change", onChange);
table.addEventListener("over", () => find("h2", ending.element).focus({ preventScroll: true }));
dialogNamed("game").addEventListener("opening", fillGameMenu);
// On a slow line these show before this script has come, when a tap would do nothing.
for (const button of document.querySelectorAll(".opening button")) button.removeAttribute("disabled");
if (!page.attempt) table.showBacks(page.game);
resume();
watchMidnight(page.today, checkClose, offerNewDay);
if (page.attempt?.ranked && page.attempt.day !== page.today.day) offerNewDay();
