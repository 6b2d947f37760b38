// A guard against double taps: by the second, another move may lie under the finger.
const QUICK = 500;
const NEAR = 32;

let last = { timeStamp: -QUICK, screenX: 0, screenY: 0 };

/** @param {MouseEvent} tap */
export function dropRepeat(tap) {
  const byKeyboard = tap.detail === 0;
  if (byKeyboard || !(tap.target instanceof Element)) return;
  const distance = Math.hypot(tap.screenX - last.screenX, tap.screenY - last.screenY);
  const repeats = tap.timeStamp - last.timeStamp < QUICK && distance < NEAR;
  const costly = tap.target.closest(".ck-board button:not([data-do=undo]), #ck-list, #ck-sheet");
  if (repeats && costly) {
    tap.stopPropagation();
    tap.preventDefault();
  } else {
    last = tap;
  }
}
