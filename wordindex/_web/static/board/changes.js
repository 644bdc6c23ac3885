// Changing the board. Each change is a step on a trail, which Undo walks back, and is kept on the device.
// A step has its part of the `address`, and the `id` under which its game is kept.

import { correct, current, go } from "../shared/address.js";
import { newUuid } from "../shared/server.js";
import { isSamePlace, keepGame, keptAt, keptGames } from "./kept.js";
import { operationsOf, unlessEmpty } from "./position.js";
import { positionOf } from "./shown.js";

const stepAddress = ({ position, layout, game, record, turn, rack }) => ({
  position,
  layout,
  game,
  record,
  turn,
  rack,
});

/** The id of the game on the board. If another tab has played further, it is undefined, so as not to overwrite that. */
export function currentId({ trail, step }) {
  const id = trail[step]?.id;
  const stored = keptGames().find((game) => game.id === id);
  return !stored || trail.some(({ address }) => isSamePlace(address, stored.address)) ? id : undefined;
}

/** A change within the game on the board. `navigate` is `go` or `draft`. */
export function change(view, changes, navigate = go) {
  addStep(view, changes, { id: currentId(view.state) ?? newUuid() }, navigate);
}

/** Puts another game on the board. The previous game stays saved on the device. */
export function openGame(view, changes, id) {
  const whole = { position: "", record: "", turn: "", ...changes };
  addStep(view, whole, { id: id ?? keptAt({ ...current(), ...whole })?.id ?? newUuid(), isOpening: true }, go);
}

/** Puts these squares, in CGP, on the board. That closes a record, and keeps its game. */
export function layTiles(view, squares, others, navigate = go) {
  const { cgp, setting } = positionOf(view.state);
  const position = unlessEmpty(squares + operationsOf(cgp));
  change(view, { position, game: setting.game, layout: setting.layout, record: "", turn: "", ...others }, navigate);
}

export function undo(view) {
  const { trail, step } = view.state;
  if (step < 1) return;
  const [left, earlier] = [trail[step], trail[step - 1]];
  const id = left.isOpening ? currentId({ trail, step: step - 1 }) : currentId(view.state);
  Object.assign(view.state, { trail: trail.with(step - 1, { ...earlier, id }), step: step - 1 });
  arrive(view, earlier.address, go);
}

/** Rewrites the position as the server writes it, without adding a step for Undo. */
export function respell(view, changes) {
  const [{ state }, id] = [view, currentId(view.state)];
  const address = stepAddress({ ...current(), ...changes });
  state.trail = state.trail.with(state.step, { ...state.trail[state.step], address });
  correct(changes);
  keepCurrent(view, id);
}

/** The `trail` and the `step` for an address that may have come by Back, Forward or a link. */
export function followAddress({ trail, step }, address) {
  const isHere = (each) => isSamePlace(each.address, address);
  const behind = trail.slice(0, step + 1).findLastIndex(isHere);
  const place = behind < 0 ? trail.findIndex(isHere) : behind;
  if (place < 0) return { trail: [{ address: stepAddress(address), id: keptAt(address)?.id }], step: 0 };
  return { trail: trail.with(place, { ...trail[place], address: stepAddress(address) }), step: place };
}

/** Keeps the game on the board as the address now has it. */
export function keepCurrent({ state, update }, id = currentId(state)) {
  update({ isStorageRefused: Boolean(id) && !keepGame(id, current()) });
}

function addStep(view, changes, marks, navigate) {
  const { trail, step } = view.state;
  const address = stepAddress({ ...current(), ...changes });
  const isNew = !isSamePlace(address, current()) || (address.rack || "") !== (current().rack ?? "");
  const earlier = trail.slice(0, isNew ? step + 1 : step);
  const latest = { ...(!isNew && trail[step]), address, ...marks };
  Object.assign(view.state, { trail: [...earlier, latest], step: earlier.length });
  arrive(view, changes, navigate);
}

/** Brings the address up to the trail's current step. Callers must not draw before this, while the two disagree. */
function arrive(view, changes, navigate) {
  const { id } = view.state.trail[view.state.step];
  navigate(changes);
  keepCurrent(view, id);
}
