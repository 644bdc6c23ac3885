// A double tap or double click counts once, because its first half may have put another control under the finger.
// A control that is meant to be pressed quickly, such as Undo, has `data-repeats` on itself or on an ancestor.
// Enter or Space can do the like by moving the focus. Within `data-moves-focus`, they too count once if doubled or held.

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 20; // less than a square of the board on a phone

export function swallowDoubleTaps() {
  let press = null; // the latest, by finger or mouse
  let pressedControl = null;
  let stroke = null; // the latest Enter or Space: its time, its `target`, and the target of the `first` in its run

  function noteKey({ key, repeat, target, timeStamp: at }) {
    const isSecond = stroke && (repeat || at - stroke.at <= DOUBLE_TAP_MS);
    stroke = ["Enter", " "].includes(key) ? { at, target, first: isSecond ? stroke.first : target } : null;
  }

  function filterKeyClick(event) {
    const { target } = event;
    if (target !== stroke?.target || target === stroke.first || !target.closest("[data-moves-focus]")) return;
    stroke.target = null; // a screen reader's later click comes with no key
    swallow(event);
  }

  // A mouse counts its own clicks, in `detail`. Browsers disagree on that for a finger, so taps are counted here.
  function notePress({ pointerType, clientX: x, clientY: y, timeStamp: at }) {
    const isNear = press?.isTap && Math.hypot(x - press.x, y - press.y) <= SAME_PLACE_PX;
    press = { x, y, at, isTap: pointerType !== "mouse", isSecond: isNear && at - press.at <= DOUBLE_TAP_MS };
  }

  function filterClick(event) {
    if (event.detail === 0) return filterKeyClick(event);
    const control = controlOf(event.target);
    const isSecond = press?.isTap ? press.isSecond : event.detail >= 2;
    const isSameControl = control === pressedControl || (control.id !== "" && control.id === pressedControl?.id);
    if (!isSecond || (isSameControl && control.closest("[data-repeats]"))) {
      pressedControl = control;
      return;
    }
    swallow(event);
  }

  addEventListener("keydown", noteKey, { capture: true });
  addEventListener("pointerup", notePress, { capture: true });
  addEventListener("click", filterClick, { capture: true });
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function controlOf(target) {
  const control = target.closest("button, a, input, label, summary, [tabindex]") ?? target;
  return control.control ?? control; // a label stands for its field
}
