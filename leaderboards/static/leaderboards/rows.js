// Draws a board's rows from the blank in leaderboards/row.html.

/**
 * @typedef {object} Row as the API gives it
 * @property {number} [rank] a house player has none, nor a time
 * @property {string | null} player @property {number} net @property {number} cards_up
 * @property {number} helps @property {number} moves @property {number} [time_ms]
 * @property {"tip" | "steady" | "beginner"} [role] a house player's
 * @property {boolean} [helped] @property {boolean} [private]
 * @property {boolean} [listed] only on the viewer's own
 */

const ALL_CARDS = 52;

/** Below 0 if `one` ranks higher, and 0 for a tie. @param {Row} one @param {Row} other */
export const byScore = (one, other) =>
  other.net - one.net || other.cards_up - one.cards_up || one.helps - other.helps || one.moves - other.moves;

/** Writes each value into the elements whose `data-part` names it. @param {ParentNode} within @param {object} values */
export function fill(within, values) {
  for (const [part, value] of Object.entries(values)) {
    if (value === null) continue;
    for (const element of within.querySelectorAll(`[data-part="${part}"]`)) element.textContent = String(value);
  }
}

/** The address of a link that was taken away while it had the focus. @type {string | null} */
let focusOwed = null;
addEventListener("focusin", () => (focusOwed = null));

/** Runs `redraw`. A link that had the focus gets it back, now or when it is drawn again. @param {() => void} redraw */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (focused && !focused.isConnected) focusOwed = focused.getAttribute("href");
  if (!focusOwed) return;
  [...document.querySelectorAll("a")].findLast((link) => link.getAttribute("href") === focusOwed)?.focus({ preventScroll: true });
}

/** @param {HTMLElement} board it holds the blank, and the viewer's name @param {Element} body @param {Row[]} rows */
export function drawRows(board, body, rows) {
  const drawn = rows.map((row) => draw(board, row));
  keepingFocus(() => {
    for (const [index, tr] of drawn.entries()) {
      const old = body.children[index];
      if (!old) body.append(tr);
      else if (!old.isEqualNode(tr)) old.replaceWith(tr);
    }
    for (const surplus of [...body.children].slice(drawn.length)) surplus.remove();
  });
}

/** @param {HTMLElement} board @param {Row} row */
function draw(board, row) {
  const blank = /** @type {HTMLTemplateElement} */ (board.querySelector("template"));
  const tr = /** @type {Element} */ (blank.content.firstElementChild?.cloneNode(true));
  const sum = row.helps ? `${row.cards_up}−${row.helps * Number(blank.dataset.helpCost)}` : null;
  fill(tr, { ...row, sum, ...(row.role ? { player: blank.dataset[row.role] } : { time: clockTime(row.time_ms ?? 0) }) });
  tr.classList.toggle("house", Boolean(row.role));
  tr.classList.toggle("me", "listed" in row || row.player === board.dataset.me);
  tr.classList.toggle("unlisted", row.listed === false);
  if (row.player && !row.private && !row.role) {
    const profile = String(blank.dataset.profile).replace("NAME", encodeURIComponent(row.player));
    tr.querySelector(".name")?.setAttribute("href", profile);
  }
  const mark = row.role ? "house" : row.helped ? "helped" : row.cards_up === ALL_CARDS && "won";
  for (const other of tr.querySelectorAll(`[data-mark]:not([data-mark="${mark}"])`)) other.remove();
  return tr;
}

/** @param {number} milliseconds */
function clockTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const [first, ...rest] = minutes < 60 ? [minutes, seconds % 60] : [Math.floor(minutes / 60), minutes % 60, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
