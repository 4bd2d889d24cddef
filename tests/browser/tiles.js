// Boards that the tests play.

export const tiles = (text, goal) => ({ family: "tiles", text, goal });

export const SPIRAL = "1 2 3/8 0 4/7 6 5";
export const ORDERED = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0";

/** Its one best solution moves the blank U U L D R. */
export const TEXTBOOK = tiles("2 8 3/1 6 4/7 0 5", SPIRAL);

/** 80 moves from the goal: with Manhattan distance, IDA* would run for days in no memory. */
export const HARDEST = tiles("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", ORDERED);
export const ENDLESS = { id: "fifteen", search: { algorithm: "idastar" } };

export const tile = (game, number) => game.board.locator(`[data-tile="${number}"]`);
