// Fans in rows, with the redeal pile and the foundations above them or, on a low screen, beside them.
// Short of room for real fans, each is a column.
import { pileNames, STOCK } from "../position.js";
import { inArcs } from "./arcs.js";
import { arrange, columnsOf, planOf, scaleFor } from "./grid.js";
/** @import { Layout, Size } from "../types.js" */

// With its run folded, no fan shows more covered cards than this.
const STRIPS = 3;
const FOUNDATIONS = pileNames("f", 4);

/** @param {number} count @param {boolean} redeals @returns {Layout} */
export function fanLayout(count, redeals) {
  const fans = pileNames("t", count);

  /** @param {Size} size @param {number} across @param {boolean} large */
  function above(size, across, large) {
    const rows = Math.ceil(count / across);
    const extra = size.height > 500 ? 10 : 0;
    const scale = scaleFor(size, { across, cards: rows + 1, strips: rows * STRIPS, extra }, large);
    const top = redeals ? [STOCK, ...Array(Math.max(0, across - 5)).fill(null), ...FOUNDATIONS] : FOUNDATIONS;
    const bands = [{ piles: top, across: Math.max(across, top.length), below: extra }, { piles: fans, across, spreads: true }];
    return planOf(scale, arrange(scale, scale.box, bands));
  }

  /** @param {Size} size */
  function beside(size) {
    const across = count / 2 + 2.3;
    const scale = scaleFor(size, { across, cards: 2, strips: 2 * STRIPS }, false);
    const side = [{ piles: redeals ? [STOCK, null, ...FOUNDATIONS] : FOUNDATIONS, across: 2 }];
    return planOf(scale, {
      ...arrange(scale, columnsOf(scale.box, across, 0, 2), side),
      ...arrange(scale, columnsOf(scale.box, across, 2.3, count / 2), [{ piles: fans, across: count / 2, spreads: true }]),
    });
  }

  return (size, large) => {
    const shape = size.width / size.height;
    if (large) return above(size, shape > 1.2 ? 6 : 4, true);
    const arcs = inArcs(size, redeals ? [STOCK, null, ...FOUNDATIONS] : FOUNDATIONS, fans, STRIPS);
    return arcs ?? (shape > 1.9 ? beside(size) : above(size, shape > 1.2 ? count / 2 : 6, false));
  };
}
