// A finished game in words: its sum, and its place among people and house players.
import { gettext, interpolate, ngettext, pgettext } from "../../../site/i18n.js";
/** @import { Attempt } from "../types.js" */

/**
 * @typedef {{cards_up: number, helps: number, moves: number}} Score
 * @typedef {Score & {rank: number, listed: boolean, points: number | null, beat: string[]}} Me as a board gives it
 * @typedef {{total: number, house: (Score & {role: string})[]}} Board
 */

/** @param {string[]} parts */
const joined = (parts) => new Intl.ListFormat(document.documentElement.lang.replace(/^en$/, "en-GB")).format(parts);

/** As "52 cards, less 3 for one Tip". Empty where nothing is taken off. @param {Attempt} attempt @param {number} helpCost */
export function sumOf({ tips, score: { cards_up: cards, helps, net } }, helpCost) {
  if (cards === net) return "";
  const undos = helps - tips;
  const causes = [
    tips && interpolate(ngettext("one Tip", "%(count)s Tips", tips), { count: tips }),
    undos && interpolate(ngettext("one paid undo", "%(count)s paid undos", undos), { count: undos }),
  ];
  const sum = ngettext("%(cards)s card, less %(cost)s for %(causes)s", "%(cards)s cards, less %(cost)s for %(causes)s", cards);
  const cost = helps * helpCost;
  const said = interpolate(sum, { cards, cost, causes: joined(causes.flatMap((cause) => cause || [])) });
  return cost > cards ? interpolate(gettext("%(sum)s, but never below 0"), { sum: said }) : said;
}

/** @param {Me} me @param {Board} board */
export function placeOf({ listed, rank }, { total }) {
  const place = listed ? gettext("You are number %(rank)s of %(total)s.") : gettext("You would be number %(rank)s of %(total)s.");
  return interpolate(place, { rank, total: total + Number(!listed) });
}

/** The points, and the house players beaten or matched. @param {Me} me @param {Board} board */
export function gainsOf(me, { house }) {
  const worth = me.listed ? gettext("That is %(points)s points, as things stand.") : gettext("It would give %(points)s points.");
  const tied = house.filter((row) => row.cards_up === me.cards_up && row.moves === me.moves && !me.helps).map((row) => row.role);
  return [
    me.points && interpolate(worth, { points: me.points }),
    house.length && whomBeaten(me.beat, house.length),
    tied.length && interpolate(gettext("You tied with %(names)s."), { names: namesOf(tied) }),
  ].filter(Boolean).join(" ");
}

/** @param {string[]} roles @param {number} players in the house */
function whomBeaten(roles, players) {
  if (!roles.length) return gettext("You did not beat a computer player this time.");
  if (roles.length === players) return gettext("You beat all three computer players.");
  const beat = ngettext("You beat the computer player %(names)s.", "You beat the computer players %(names)s.", roles.length);
  return interpolate(beat, { names: namesOf(roles) });
}

/** @param {string[]} roles */
function namesOf(roles) {
  /** @type {Record<string, string>} */
  const names = { tip: pgettext("house player", "Tip"), steady: pgettext("house player", "Steady"), beginner: pgettext("house player", "Beginner") };
  return joined(roles.map((role) => names[role]));
}
