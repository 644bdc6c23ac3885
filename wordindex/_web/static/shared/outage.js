// A view asks several questions at once. When the server is out of reach they all fail, and once is enough to say so.

const notices = new Map(); // from a notice that reports an outage to whether the user asked for that request

/** Returns the notice that speaks for this one. The failure of a save or of a button is always shown. */
export function noteOutage(notice, isUsersOwn) {
  notices.set(notice, isUsersOwn);
  const speaker = hideRepeats();
  return notice.hidden ? speaker : notice;
}

export function forgetOutage(notice) {
  if (!notices.delete(notice)) return;
  notice.hidden = false;
  hideRepeats();
}

function hideRepeats() {
  // A dialog covers the other notices, so it speaks for itself.
  const isRival = (notice) => notices.has(notice) && !notice.parentElement.closest("[hidden], dialog");
  const rivals = [...document.querySelectorAll(".notice")].filter(isRival);
  const speaker = rivals.find((notice) => notices.get(notice)) ?? rivals[0];
  for (const [notice, isUsersOwn] of notices) notice.hidden = !isUsersOwn && isRival(notice) && notice !== speaker;
  return speaker;
}
