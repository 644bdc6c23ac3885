// One state object for a view, and one function that draws all of it.

/**
 * Returns `[state, update]`. `update(changes)` merges the changes into the state, and calls `draw(state)`.
 * If it is called during a draw, that draw finishes first, and another follows.
 */
export function viewState(initial, draw) {
  const state = { ...initial };
  let isDrawing = false;
  let isStale = false;

  function update(changes) {
    Object.assign(state, changes);
    isStale = true;
    if (isDrawing) return;
    isDrawing = true;
    try {
      while (isStale) {
        isStale = false;
        draw(state);
      }
    } finally {
      isDrawing = false;
    }
  }

  return [state, update];
}
