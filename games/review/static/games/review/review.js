// The review page: the game can be stepped through at once, and the findings join it when they arrive.
import { requestPatiently } from "../../site/api.js";
import { gettext, interpolate } from "../../site/i18n.js";
import { find } from "../table/drawing/elements.js";
import { legalMoves } from "../table/rules/mirror.js";
import { sentence } from "../table/words.js";
import { plotChances } from "./chances.js";
import { headingOf, verdictOf } from "./findings.js";
import { movesAfter, showAndSay, sideLine, Track } from "./track.js";
/** @import { Findings, Remark } from "./findings.js" */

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
/** The places at which a retry may start. The findings leave out those where the game was lost already. */
let choices = played.positions.flatMap((position, index) => (legalMoves(position).length > 1 ? index : []));
/** @type {Findings["plans"]} */
let plans = [];

const remarksHere = () => [...moments.keys()].filter(({ at }) => at === place);
const betterWay = () => remarksHere().map((remark) => sideLine(played, place, remark.better)).find(({ entries }) => entries.length);
const isWonHere = () => status === "won" && place === played.entries.length;
const retryPlace = () => choices.findLast((at) => at <= place) ?? choices[0] ?? 0;

function showPlace() {
  const isAside = track.line !== played;
  if (!isAside) place = track.index;
  const text = remarksHere().map((remark) => sentence(remark.text)).join(" ");
  if (text !== (remarkHere.firstChild?.textContent ?? "")) showAndSay(remarkHere, text);
  better.hidden = !betterWay();
  const isShorter = remarksHere().some(({ cost }) => cost);
  better.textContent = isAside ? gettext("Back to my game") : isShorter ? gettext("Show the shorter way") : gettext("Show a better way");
  retry.textContent = retryLabel();
  retry.setAttribute("aria-disabled", String(isWonHere()));
  for (const [{ at }, button] of moments) button.ariaCurrent = at === place ? "step" : null;
  moveCursor?.(place);
  // A plan holds until the next card is turned.
  const holds = !isAside || !track.line.entries.slice(0, track.index).includes("turn");
  track.view.showPlan(holds ? plans[place] : {}, holds ? remarksHere().flatMap(({ foundations }) => foundations) : []);
}

function retryLabel() {
  const at = retryPlace();
  if (at === place || isWonHere()) return gettext("Try again from here");
  return interpolate(gettext("Try again from move %(number)s"), { number: movesAfter(played.entries, at) + 1 });
}

/** @param {Findings} findings */
function showFindings(findings) {
  ({ choices, plans } = findings);
  showAndSay(verdict, verdictOf(findings, played, status === "won"));
  if (findings.spare_moves) find(".review-moments h2").textContent = gettext("Where the moves went");
  find(".review-plan").hidden = !plans.some((plan) => Object.keys(plan).length);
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
  if (place === 0) track.seek(findings.remarks[findings.lead ?? 0]?.at ?? 0);
  else showPlace();
}

/** @param {Remark} remark */
function addMoment(remark) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.appendChild(document.createElement("b")).textContent = headingOf(remark, played);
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
  const again = await answerTo(remarkHere, "POST", `/attempts/${attempt}/retry`, { at: retryPlace() });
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
