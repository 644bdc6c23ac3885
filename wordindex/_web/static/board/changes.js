// Changing the board. The address has the `id` of its game, and only a change made there alters that game.
//
// Each game has a trail: its `steps`, which Undo walks back; the place of the step that the board is `at`; and the
// address that was `kept` for it when this tab last looked, which shows whether another tab has changed it since.

import { correct, current, go } from "../shared/address.js";
import { newUuid } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";
import { keepGame, keptGame } from "./kept.js";
import { operationsOf, unlessEmpty } from "./position.js";
import { positionOf, shownName } from "./shown.js";

const trails = new Map(); // by id
let followedId = null;

const newId = () => newUuid().slice(-12);

/** The part of an address that belongs to its game. What it lacks is undefined, and so replaces another game's. */
export const stepOf = ({ position, layout, game, record, turn, rack }) => ({
  position,
  layout,
  game,
  record,
  turn,
  rack,
});

const agreeOn = (names) => (one, other) => names.every((name) => (one[name] || "") === (other[name] || ""));
const isSameBoard = agreeOn(["position", "layout", "game", "record"]);
const isSameStep = agreeOn(["position", "layout", "game", "record", "rack"]);

export const canUndo = () => trails.get(current().id)?.at > 0;

/**
 * Follows an address that may have come by Back, a bookmark or a link. Back within a game shows its earlier turns.
 * Any other way into a kept game shows it as it is now, so that an old address cannot overwrite later turns.
 */
export function followAddress() {
  const asked = current();
  const kept = keptGame(asked.id)?.address;
  // An id from another device is replaced. Otherwise a link that was sent back would stand for the sender's own game.
  const isOwn = asked.id && (kept || trails.has(asked.id) || asked.id === recall("board id"));
  const id = isOwn ? asked.id : newId();
  const trail = trails.get(id);
  const isChangedElsewhere = kept && !(trail?.kept && isSameStep(trail.kept, kept));
  const isBehind = kept && !asked.record && (isChangedElsewhere || id !== followedId) && !isSameStep(asked, kept);
  const step = stepOf(isBehind ? kept : asked);
  trails.set(id, { ...movedTo(step, trail && !isChangedElsewhere ? trail : { steps: [], at: 0 }), kept });
  followedId = id;
  remember("board id", id);
  correct(isBehind ? { ...step, lexicon: kept.lexicon } : { id });
}

function movedTo(step, { steps, at }) {
  const isHere = (each) => isSameBoard(each, step);
  const behind = steps.slice(0, at + 1).findLastIndex(isHere);
  const place = behind < 0 ? steps.findIndex(isHere) : behind;
  return place < 0 ? { steps: [step], at: 0 } : { steps: steps.with(place, step), at: place };
}

/** Puts another game on the board, and alters none. With no `id` it is a new one, kept from its first change. */
export function openGame({ id = newId(), lexicon = current().lexicon, ...address }) {
  remember("board id", id);
  go({ ...stepOf(address), id, lexicon });
}

/** Whether Back or Forward has brought the board to another turn than the one that is kept. */
function isAwayFromKept() {
  const { kept } = trails.get(current().id);
  return Boolean(kept && !current().record && !isSameBoard(kept, current()));
}

/** Playing on from another turn replaces the kept game, so that is first kept as a game of its own. */
function keepLaterTurns() {
  const game = keptGame(current().id);
  if (!game || !isAwayFromKept()) return;
  keepGame({ ...game.address, id: newId() }, { kind: game.kind, name: `${game.name ?? "Game"}, before going back` });
}

/** A change within the game on the board. `navigate` is `go`, `draft` or `correct`. */
export function change(view, changes, navigate = go) {
  const [before, after] = [current(), { ...current(), ...changes }];
  const { steps, at, kept } = trails.get(before.id);
  // A rack that is tried on an earlier turn is only a look at that turn.
  if (isAwayFromKept() && isSameBoard(before, after)) return navigate(after);
  keepLaterTurns();
  const earlier = steps.slice(0, isSameStep(before, after) ? at : at + 1);
  // A change after Back replaces the later turns. Undo must be able to bring them back.
  if (isAwayFromKept()) earlier.push(stepOf(kept));
  // Each line of play that leaves a record is a game of its own.
  const id = before.record && !after.record ? newId() : before.id;
  trails.set(id, { steps: [...earlier, stepOf(after)], at: earlier.length });
  keepAndShow(view, { ...after, id }, navigate);
}

/** Puts these squares, in CGP, on the board. That closes a record, and keeps its game. */
export function layTiles(view, squares, others, navigate = go) {
  const { cgp, setting } = positionOf(view.state);
  const position = unlessEmpty(squares + operationsOf(cgp));
  change(view, { position, game: setting.game, layout: setting.layout, record: "", turn: "", ...others }, navigate);
}

export function undo(view) {
  if (!canUndo()) return;
  keepLaterTurns();
  const trail = trails.get(current().id);
  trail.at -= 1;
  keepAndShow(view, { ...current(), ...trail.steps[trail.at] }, go);
}

/** Keeps the game with a `name` or a `kind`. If it is kept already, its board stays as it is. */
export function keepWith(view, facts) {
  const { id } = current();
  keepAs(view, { ...(keptGame(id)?.address ?? current()), id }, facts);
  view.update({});
}

/** Rewrites the position as the server writes it, without adding a step for Undo. */
export function respell(view, changes) {
  const [trail, after] = [trails.get(current().id), { ...current(), ...changes }];
  trail.steps = trail.steps.with(trail.at, stepOf(after));
  if (trail.kept && isSameStep(trail.kept, current())) keepAs(view, after);
  correct(changes);
}

function keepAndShow(view, address, navigate) {
  if (!address.record) keepAs(view, address);
  navigate(address);
  view.update({}); // the address may be as it was
}

/** It does not draw, since the trail may be ahead of the address. */
function keepAs({ state }, address, facts) {
  const kind = address.game || shownName(state);
  state.isStorageRefused = !keepGame(address, { ...(kind && { kind }), ...facts });
  trails.get(address.id).kept = keptGame(address.id)?.address;
}
