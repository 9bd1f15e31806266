// Draws a board's lines from the blank in leaderboards/line.html.

/**
 * @typedef {object} Line as the API gives it
 * @property {number} rank @property {string | null} player @property {number} net @property {number} cards_up
 * @property {number} helps @property {number} moves @property {number} time_ms
 * @property {boolean} [helped] @property {boolean} [private]
 * @property {boolean} [listed] only on the viewer's own
 */

const ALL_CARDS = 52;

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

/** @param {HTMLElement} board it holds the blank, and the viewer's name @param {Element} body @param {Line[]} lines */
export function drawLines(board, body, lines) {
  const rows = lines.map((line) => rowOf(board, line));
  keepingFocus(() => {
    for (const [index, row] of rows.entries()) {
      const old = body.children[index];
      if (!old) body.append(row);
      else if (!old.isEqualNode(row)) old.replaceWith(row);
    }
    for (const surplus of [...body.children].slice(rows.length)) surplus.remove();
  });
}

/** @param {HTMLElement} board @param {Line} line */
function rowOf(board, line) {
  const blank = /** @type {HTMLTemplateElement} */ (board.querySelector("template"));
  const row = /** @type {Element} */ (blank.content.firstElementChild?.cloneNode(true));
  fill(row, { ...line, time: clockTime(line.time_ms) });
  row.classList.toggle("me", "listed" in line || line.player === board.dataset.me);
  row.classList.toggle("unlisted", line.listed === false);
  if (line.player && !line.private) {
    const profile = String(blank.dataset.profile).replace("NAME", encodeURIComponent(line.player));
    row.querySelector(".name")?.setAttribute("href", profile);
  }
  const mark = line.helped ? "helped" : line.cards_up === ALL_CARDS && "won";
  for (const other of row.querySelectorAll(`[data-mark]:not([data-mark="${mark}"])`)) other.remove();
  return row;
}

/** @param {number} milliseconds */
function clockTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const [first, ...rest] = minutes < 60 ? [minutes, seconds % 60] : [Math.floor(minutes / 60), minutes % 60, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
