// What the server sends, and what the page keeps. README.md describes the calls.

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} game Its name in the menu.
 * @property {string} family
 * @property {number} width
 * @property {number} height
 * @property {string} letter
 * @property {number} pieces How many each side has in Isolation, and 0 in other games.
 * @property {boolean} hasOrigin Whether a position may depend on where the last move came from.
 * @property {string} start The cells of its start.
 * @property {string} rules
 * @property {string[]} heuristics
 */

/** @typedef {{text: string, steps: string[]}} Move Each step is a square or a Quarto piece. */

/**
 * @typedef {object} Diagram A position that is being set up.
 * @property {string} cells They run a1, b1, ... a2, ...
 * @property {string} pocket
 * @property {number} side
 * @property {string} [origin] The square that the last move left, where that matters.
 */

/**
 * @typedef {Omit<Diagram, "origin"> & {fen: string, origin: number, quietPlies: number, result: string, ending: string,
 *   number: string, next?: Move}} Position Here `origin` is an index into the cells, or -1.
 */

/**
 * @typedef {object} View A game, seen at one of its positions.
 * @property {Variant} variant
 * @property {{name: string, title: string, usualSide: number}[]} games The menu. A fixed board has no usual side.
 * @property {Position[]} positions
 * @property {number} ply
 * @property {Move[]} legal
 * @property {string} territory One of "wb=." for each cell, or empty.
 * @property {string} closed An "x" for each empty cell that is closed to the side to move, or empty.
 * @property {string} winningLine An "x" for each cell in it, or empty.
 */

/**
 * @typedef {object} GameNode A move, or with no text, the start.
 * @property {string} text
 * @property {string} note The engine's score and time.
 * @property {string} comment
 * @property {string} lead A comment that stands before the move.
 * @property {string[]} marks Such as "!?" and "$14".
 * @property {GameNode[]} children
 * @property {Pick<Game, "result" | "tags">} [ending] How the game ended, while a line that ends here is not the main one.
 */

/**
 * @typedef {object} Game
 * @property {string} variant
 * @property {string} fen Empty for the variant's start.
 * @property {Record<string, string>} tags
 * @property {string} result What a file said of the main line; the rules take precedence.
 * @property {GameNode} root
 * @property {string[]} main The main line.
 */

/**
 * @typedef {object} GameRecord A game of a file.
 * @property {string} variant
 * @property {string} fen Empty for the variant's start.
 * @property {{text: string, note?: string}[]} moves Only the records that the first release stored have notes.
 * @property {string[]} [tokens] With comments, marks and variations.
 * @property {Record<string, string>} tags
 * @property {string} result What a file said; the rules take precedence.
 */

/** @typedef {{record?: GameRecord, fault?: string, lines: string[]}} FileEntry The lines are its text in the file. */

/** @typedef {[group: string, index: number, time: number, version: string]} Key Of a record in the library. The games of a
 * file are one group, in the order of their indexes. Any other game has a group of its own. */

/**
 * @typedef {object} Stored A record of the library. Browsers keep these, so a change needs a new format.
 * @property {number} format
 * @property {string} name What the person has called the game, or empty.
 * @property {string} file The name of its file, or empty.
 * @property {string} [source] Its text in that file, until it is edited.
 * @property {string} [fault] Why that text is no game.
 * @property {Game} [game]
 * @property {string[]} [line] With `ply`, where it was last changed.
 * @property {number} [ply]
 * @property {Player[]} [players]
 * @property {Diagram | null} [draft]
 */

/**
 * @typedef {object} Player
 * @property {string} kind "person", or a value of the engine's Algorithm option.
 * @property {number} skill
 * @property {string} heuristic
 * @property {number} aggression
 * @property {number} depth
 * @property {number} seconds
 */

/** @typedef {{cp?: number, mate?: number, depth: number, wdl?: number[]}} Score For the side to move. */

/**
 * @typedef {object} TreeNode As the engine's `tree` command prints it.
 * @property {number} id
 * @property {number | null} parent
 * @property {string | null} move
 * @property {number} ply
 * @property {"max" | "min"} level
 * @property {"inner" | "leaf" | "end" | "table" | "cut"} kind
 * @property {number | null} alpha
 * @property {number | null} beta
 * @property {number} [value]
 * @property {"exact" | "upper" | "lower"} [bound]
 * @property {number} [best]
 * @property {string} fen
 */

/** @typedef {{algorithm: string, nodes: number, minimax_nodes: number | null, tree: TreeNode[]}} Tree */

export {};
