// The engine's requests and answers. Each mirrors the type of its name in the crate `engine`.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{player: string, game: string}} Entry */

/**
 * @typedef {object} Route
 * @property {string} [code]
 * @property {number} [pick]
 * @property {number} [index]
 * @property {object} [made]
 * @property {number} [days]
 * @property {Entry[]} [watch]
 * @property {number} [round] The number of a contest's round. Only the script reads it.
 */

/** @typedef {{label: string, route: Route}} Link */
/** @typedef {string | Record<string, unknown>} Action */
/** @typedef {{label: string, action: Action}} Button */
/** @typedef {{art: number, text: string}} Figure */
/** @typedef {{title: string, summary: string, advice: string, text: string}} Offer */
/** @typedef {{signed: boolean} & Record<"game" | "best" | "study", Offer | null>} Offers */
/** @typedef {{name: string, detail: string, current: boolean, action: Action}} Line */
/** @typedef {{standing: string, rows: string[], moves: Button[]}} Words */
/** @typedef {[path: string, colour: string, width: number]} Mark With a width of 0 it is filled. */
/** @typedef {{cell: number, colours: Record<string, string>, icons: Record<string, number>}} Theme */
/** @typedef {[x: number, y: number, w: number, h: number, radius: number, colour: string]} Slab */

/**
 * @typedef {object} Frame In units of one cell.
 * @property {Point} extent
 * @property {boolean} tall Whether it is a part of a tall field.
 * @property {Slab[]} slabs
 * @property {Float32Array} sprites For each: its art, x, y, size and opacity.
 * @property {Slab[]} frames
 * @property {[text: string, x: number, y: number, size: number, opacity: number][]} figures
 * @property {[text: string, x: number, y: number, pill: boolean][]} labels
 */

/**
 * @typedef {object} Card
 * @property {Route} route
 * @property {number | null} number
 * @property {string} title
 * @property {string} detail
 * @property {number | null} stars
 * @property {boolean} cleared
 * @property {boolean} begun
 */

/**
 * @typedef {object} Menu
 * @property {string} title
 * @property {string} subtitle
 * @property {string} note
 * @property {string} progress
 * @property {Link | null} resume
 * @property {{heading: string, cards: Card[], more: Link | null}[]} sections
 */

/**
 * @typedef {object} Counter
 * @property {string} caption
 * @property {number | null} art The sprite that stands for the caption.
 * @property {number} count
 * @property {string} unit
 * @property {boolean} urgent
 * @property {boolean} met
 */

/**
 * @typedef {object} Ending
 * @property {string} title
 * @property {string} detail
 * @property {boolean} completed
 * @property {Link | null} next
 */

/**
 * @typedef {object} View
 * @property {"play" | "replay" | "study"} role
 * @property {"samegame" | "bubble"} game
 * @property {string} title
 * @property {string} subtitle
 * @property {number} points The first player's.
 * @property {string} score
 * @property {string} outcome
 * @property {number} moves
 * @property {number} length
 * @property {string} place
 * @property {number} lines
 * @property {number | null} stars
 * @property {string} prospects
 * @property {Counter[]} counters
 * @property {Figure[]} supply
 * @property {Record<"lead" | "note" | "twists", string> & {how: string[] | null, pieces: Figure[]}} briefing
 * @property {{tone: string, headline: string, text: string, buttons: Button[]} | null} message
 * @property {Ending | null} ending
 * @property {string | null} result
 * @property {Route} own
 * @property {string[]} controls
 */

/**
 * @typedef {object} Update
 * @property {View} view
 * @property {boolean} arrived
 * @property {[settles: number, ends: number] | null} motion
 * @property {boolean} sounds
 * @property {boolean} plays
 * @property {object | null} task
 * @property {string} spoken
 * @property {[number, number] | null} focus
 */

export {};
