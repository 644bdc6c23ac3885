// A view asks several questions at once. When the server is out of reach they all fail, and once is enough to say so.

const notices = new Map(); // for each notice of an outage: whether the user's own action sent the request

/** Returns the notice that stays visible: this one, or one that says the same. A failed save or click always shows. */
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
  // A dialog covers the other notices, so its own is never hidden.
  const isRival = (notice) => notices.has(notice) && !notice.parentElement.closest("[hidden], dialog");
  const rivals = [...document.querySelectorAll(".notice")].filter(isRival);
  const speaker = rivals.find((notice) => notices.get(notice)) ?? rivals[0];
  for (const [notice, isUsersOwn] of notices) notice.hidden = !isUsersOwn && isRival(notice) && notice !== speaker;
  return speaker;
}
