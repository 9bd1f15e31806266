// A board's own page. The figures and the top follow the socket at once, and the rest a moment later.
import { keepFresh } from "./fresh.js";
import { drawLines, fill } from "./lines.js";

const board = /** @type {HTMLElement} */ (document.getElementById("board"));

keepFresh(board, ({ total, won, playing, closed, entries }) => {
  fill(board, { total, won, playing });
  const top = board.querySelector("tbody.top");
  if (top && board.dataset.top && !closed) drawLines(board, top, entries.slice(0, Number(board.dataset.top)));
});
