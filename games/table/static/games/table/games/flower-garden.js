// Six columns, with the foundations above and the bouquet below or, on a wide screen, both at the left.
import { arrange, columnsOf, planOf, scaleFor } from "../layouts/grid.js";
import { pileNames } from "../position.js";
import { columnRules } from "../rules/columns.js";
import { BY_SUIT, suitEmblem } from "../rules/foundations.js";
/** @import { Game, Size } from "../types.js" */

const FOUNDATIONS = pileNames("f", 4);
const COLUMNS = pileNames("t", 6);
const BOUQUET = pileNames("b", 16);

/** @type {Game} */
export default {
  rules: { ...columnRules(BY_SUIT), emblem: suitEmblem },
  layout: (size, large) => (size.width > 1.2 * size.height && !large ? beside(size) : under(size, large)),
  dealt: { t: 6, b: 1 },
};

/** @param {Size} size @param {boolean} large */
function under(size, large) {
  const across = large && size.width < 800 ? 4 : 6;
  const rows = Math.ceil(COLUMNS.length / across);
  const scale = scaleFor(size, { across, cards: rows + (large ? 5 : 2.5), strips: 9 * rows, extra: 4 }, large);
  const bands = [
    { piles: FOUNDATIONS, across, below: 4 },
    { piles: COLUMNS, across: COLUMNS.length / rows, spreads: true },
    { piles: BOUQUET, across: large ? across : 8 },
  ];
  // The bouquet is wider than six columns need to be.
  return planOf(scale, arrange(scale, { ...scale.box, x: 2, width: size.width - 4 }, bands));
}

/** @param {Size} size */
function beside(size) {
  const across = 10.4;
  const scale = scaleFor(size, { across, cards: 1, strips: 11 }, false);
  const side = columnsOf(scale.box, across, 0, 4);
  const apart = 2 * scale.gap;
  const bands = [{ piles: FOUNDATIONS, across: 4, below: apart }, { piles: BOUQUET, across: 4 }];
  return planOf(scale, {
    ...arrange(scale, { ...side, height: side.height - apart }, bands),
    ...arrange(scale, columnsOf(scale.box, across, 4.4, 6), [{ piles: COLUMNS, across: 6, spreads: true }]),
  });
}
