// What is on the board, worked out from the address and the server's answers.

import { current, ordinal } from "../shared/address.js";
import { readBoard, squaresOf } from "./position.js";

export const gameNamed = ({ games }, name) => games.find((game) => game.name === name);

/** The name of the game on the board, or "" while the server has yet to say. */
export function shownName(state) {
  const { setting } = positionOf(state) ?? { setting: current() };
  const isRead = state.rules && !state.rules.setting.game && state.rules.setting.lexicon === state.lexicon?.name;
  return setting.game ?? (isRead ? state.rules.game : "");
}

/** The server's review of the address's record, or null until it comes. */
export function reviewOf({ review, lexicon }) {
  const { record, game } = current();
  const isAnswer =
    review?.record === record &&
    review?.askedGame === game &&
    review?.askedLexicon === `${lexicon?.name},${lexicon?.revision}`;
  return record && isAnswer ? review : null;
}

/** The place of the address's turn among the turns. One past the last is the end of the game. */
export const turnPlace = ({ turns }) => Math.min(Math.max(ordinal(current().turn) - 1, 0), turns.length);

/** The `cgp` to show, its `setting`, and in a record the move `played` there. Null while a record awaits its review. */
export function positionOf(state) {
  const { position = "", record, game, layout } = current();
  const [lexicon, review] = [state.lexicon?.name, reviewOf(state)];
  if (!lexicon || (record && !review)) return null;
  if (!record) return { cgp: position, setting: { lexicon, game, layout } };
  const place = turnPlace(review);
  const stood = review.turns.slice(0, place).findLast(({ move, withdrawn }) => move && !withdrawn);
  const setting = { lexicon, game: review.game };
  return { cgp: squaresOf(stood?.move.after ?? ""), setting, played: review.turns[place]?.move };
}

/** The position with its `board`, and all that it takes to draw it; or null. */
export function shownOf(state) {
  const [position, { rules }] = [positionOf(state), state];
  if (!position || !rules) return null;
  // Typing does not wait for the server: its last answer for this game has the layout and the points.
  const { cgp, setting } = position;
  if (rules.setting.lexicon !== setting.lexicon || rules.setting.game !== setting.game) return null;
  const [layout, { tiles }] = [layoutOf(state, setting), state.lexicon];
  const board = layout && readBoard(cgp, layout, tiles);
  return board ? { ...position, board, layout, points: rules.points, tiles } : null;
}

function layoutOf(state, { layout }) {
  if (layout === state.rules.setting.layout) return state.rules.layout;
  return layout ? layout.split("/") : gameNamed(state, state.rules.game)?.layout;
}
