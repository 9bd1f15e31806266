// The review page: the game can be stepped through at once, and the findings join it when they arrive.
import { requestPatiently } from "../../site/api.js";
import { gettext, interpolate } from "../../site/i18n.js";
import { find } from "../table/drawing/elements.js";
import { describeMove, sentence } from "../table/words.js";
import { plotChances } from "./chances.js";
import { moveNumber, movesAfter, showAndSay, sideLine, Track } from "./track.js";

/**
 * @typedef {{at: number, kind: "lost" | "mistake" | "bad_luck" | "needless", text: string, better: string[]}} Remark
 *
 * @typedef {object} Findings as GET /attempts/{id}/review gives them
 * @property {number | null} lost_at
 * @property {string | null} better
 * @property {number | null} par
 * @property {boolean} par_is_fewest
 * @property {number[]} chances
 * @property {Remark[]} remarks
 */

const MOST_TRIES = 100;

const { attempt, play, status } = find(".review").dataset;
const track = await Track.load(find(".track"));
const { played } = track;
const [verdict, remarkHere] = [find(".review-verdict"), find(".review-remark")];
const [better, retry, ask] = ["better", "retry", "ask"].map((action) => find(`[data-do=${action}]`));

/** @type {Map<Remark, HTMLElement>} each with its button in the list of moments */
const moments = new Map();
/** @type {((index: number) => void) | undefined} */
let moveCursor;
/** The place in the player's own game. It stays put while a better way is shown. */
let place = 0;

const remarksHere = () => [...moments.keys()].filter(({ at }) => at === place);
const betterWay = () => remarksHere().map((remark) => sideLine(played.positions[place], remark.better)).find(({ entries }) => entries.length);
const isWonHere = () => status === "won" && place === played.entries.length;

function showPlace() {
  const isAside = track.line !== played;
  if (!isAside) place = track.index;
  const text = remarksHere().map((remark) => sentence(remark.text)).join(" ");
  if (text !== (remarkHere.firstChild?.textContent ?? "")) showAndSay(remarkHere, text);
  better.hidden = !betterWay();
  better.textContent = isAside ? gettext("Back to my game") : gettext("Show a better way");
  retry.setAttribute("aria-disabled", String(isWonHere()));
  for (const [{ at }, button] of moments) button.ariaCurrent = at === place ? "step" : null;
  moveCursor?.(place);
}

/** @param {Findings} findings */
function showFindings(findings) {
  showAndSay(verdict, verdictOf(findings));
  for (const remark of findings.remarks) moments.set(remark, addMoment(remark));
  find(".review-moments").hidden = !moments.size;

  const chances = findings.chances.slice(0, played.positions.length);
  if (chances.length > 1) {
    const marked = findings.remarks.filter(({ kind }) => kind !== "needless");
    const chart = /** @type {SVGSVGElement} */ (document.querySelector(".review-chances svg"));
    moveCursor = plotChances(chart, chances, marked, (index) => track.seek(index, played));
    find(".review-chances").hidden = false;
  }
  if (findings.par !== null) {
    find(".review-par dt").textContent = findings.par_is_fewest ? gettext("Par: the fewest moves") : gettext("Par: Tip’s best");
    find(".review-par dd").textContent = String(findings.par);
    find(".review-par").hidden = false;
  }
  // A player who has begun to look around is left where they are.
  if (place === 0) track.seek(findings.lost_at ?? findings.remarks[0]?.at ?? 0);
  else showPlace();
}

/** @param {Remark} remark */
function headingOf({ at, kind }) {
  const kinds = {
    lost: gettext("Lost here"),
    mistake: gettext("Could be better"),
    bad_luck: gettext("Bad luck"),
    needless: gettext("Not needed"),
  };
  return `${placeOf(at)} · ${kinds[kind]}`;
}

/** @param {number} at in the log */
function placeOf(at) {
  const [number, before] = [moveNumber(played.entries, at), movesAfter(played.entries, at)];
  if (at >= played.entries.length) return gettext("At the end");
  if (number) return interpolate(gettext("Move %(number)s"), { number });
  return before ? interpolate(gettext("After move %(number)s"), { number: before }) : gettext("At the start");
}

/** @param {Findings} findings */
function verdictOf({ lost_at: at, better, remarks }) {
  if (status === "won") {
    const count = remarks.filter(({ kind }) => kind === "needless").length;
    if (!count) return gettext("Solved. Well played!");
    return interpolate(gettext("Solved. You could have saved %(count)s of your moves."), { count });
  }
  if (at === null) return gettext("We found no single move that lost this game.");
  const before = played.positions[at];
  const number = moveNumber(played.entries, at);
  const words = number ? gettext("The game was lost at move %(number)s: %(move)s.") : gettext("The game was lost after move %(number)s: %(move)s.");
  const lost = interpolate(words, { number: number || movesAfter(played.entries, at), move: describeMove(before, played.entries[at]) });
  return better ? `${lost} ${interpolate(gettext("Better: %(move)s."), { move: describeMove(before, better) })}` : lost;
}

/** @param {Remark} remark */
function addMoment(remark) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.appendChild(document.createElement("b")).textContent = headingOf(remark);
  showAndSay(button.appendChild(Object.assign(document.createElement("span"), { className: "text" })), sentence(remark.text));
  button.addEventListener("click", () => {
    track.seek(remark.at, played);
    track.element.scrollIntoView({ block: "nearest" });
  });
  find(".review-moments ol").appendChild(document.createElement("li")).append(button);
  return button;
}

/** The reply's body, or null once `element` says what went wrong. @param {Element} element @param {[string, string, object?]} call */
async function answerTo(element, ...call) {
  const reply = await requestPatiently((tries) => {
    const text = gettext("The site is busy. Waiting for your turn…");
    if (element.firstChild?.textContent !== text) showAndSay(element, text);
    return tries < MOST_TRIES;
  }, ...call);
  if (reply?.ok) return reply.body;
  showAndSay(element, reply?.body?.error?.message ?? gettext("The site could not be reached. Try again in a moment."));
  return null;
}

async function askForFindings() {
  if (!ask.hidden) showAndSay(verdict, gettext("Looking through your game…"));
  ask.hidden = true;
  const findings = await answerTo(verdict, "GET", `/attempts/${attempt}/review`);
  if (findings) showFindings(findings);
  else ask.hidden = false;
}

async function tryAgain() {
  if (retry.ariaDisabled === "true") return;
  retry.ariaDisabled = "true";
  const again = await answerTo(remarkHere, "POST", `/attempts/${attempt}/retry`, { at: place });
  retry.ariaDisabled = "false";
  if (again) location.assign(`${play}?attempt=${again.id}`);
}

track.addEventListener("step", showPlace);
track.takeStrayKeys();
better.addEventListener("click", () => (track.line === played ? track.seek(0, betterWay()) : track.seek(place, played)));
retry.addEventListener("click", tryAgain);
ask.addEventListener("click", askForFindings);
showPlace();
askForFindings();
