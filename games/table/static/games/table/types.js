// The shapes that the table's modules share. docs/programming.md describes the server's.

/**
 * @typedef {object} Position
 * @property {string} game
 * @property {Record<string, string[]>} piles bottom card first
 * @property {number} stock
 * @property {number} redeals
 *
 * @typedef {object} Attempt
 * @property {string} id
 * @property {string} game
 * @property {"daily" | "practice" | "archive" | "custom" | "race"} mode
 * @property {string | null} day
 * @property {number | null} number
 * @property {boolean} ranked
 * @property {string | null} level
 * @property {number | null} par
 * @property {"playing" | "won" | "ended"} status
 * @property {string[]} log
 * @property {Position} position
 * @property {{net: number, cards_up: number, helps: number, moves: number, time_ms: number}} score
 * @property {number} tips
 * @property {boolean} helps_allowed
 * @property {number} elapsed_ms
 * @property {number} [played_ms] a game that an earlier release kept on the device has none
 * @property {string | null} closes_at
 * @property {Deal | null} [deal] in practice, where no card is a secret
 * @property {boolean} [unsent] it was begun on this device, and the server has yet to hear of it
 *
 * @typedef {{stock?: string[], redeals?: string[][]}} Deal its hidden cards
 *
 * @typedef {object} Today
 * @property {string} day
 * @property {string} now
 * @property {string} ends_at
 */

/**
 * A game's rules as the table needs them. `targets` mirrors the engine's; the rest is for showing and explaining.
 * @typedef {object} Rules
 * @property {(position: Position, source: string, card: string) => string[]} targets foundations first
 * @property {(position: Position, source: string, target: string | null, card: string) => string} whyNot null: anywhere
 * @property {(pile: string) => string} pileName
 * @property {(position: Position, foundation: string) => string} nextOn a sentence about what it needs
 * @property {(card: string) => string[]} parents the cards on which this one may be built
 * @property {(card: string) => string} [home] its foundation, where a card has but one
 * @property {(pile: string) => string} [emblem] the rank or suit that an empty pile shows
 * @property {(position: Position, pile: string) => string} [caption]
 * @property {"turn" | "redeal"} [reveal]
 * @property {(cards: string[]) => string[]} [lockedCards] those that lock their pile
 * @property {boolean} [movesRuns] a run may be dragged, and is then moved card by card
 * @property {boolean} [upIsSafe] playing up never does harm
 * @property {(position: Position) => Generator<undefined, boolean>} [searchDeadEnd] whether no card can ever go up
 */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{width: number, height: number}} Size
 * @typedef {Box & {turn?: number}} Place of a card, which in a fan is turned by so many degrees
 * @typedef {Box & {card: Size, spreads: boolean, fanned?: boolean}} Slot the room of one pile, which spreads down or as a fan
 *
 * @typedef {object} Plan
 * @property {Record<string, Slot>} slots
 * @property {number} strip how much shows of a covered card
 * @property {number} type the size of an index
 * @property {Record<string, Box>} [aids] the room for each of the game's
 * @property {Box} [tray] a shade behind piles that belong together
 * @property {Box} [dial]
 *
 * @typedef {(size: Size, large: boolean) => Plan} Layout
 * @typedef {(table: HTMLElement, box: Box) => (position: Position) => void} Aid adds it to the felt, and gives what draws it
 * @typedef {(card: string) => Size & {shapes: string}} Art a deck's picture for a card, as SVG in the suit's ink
 *
 * @typedef {object} Game what a module in games/ exports
 * @property {Rules} rules
 * @property {Layout} layout
 * @property {Record<string, number>} dealt how many cards a pile starts with, by its letter
 * @property {Record<string, Aid>} [aids]
 */

export {};
