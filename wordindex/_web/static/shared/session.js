// What outlasts a reload of this tab, but has no place in a shared address.
// A browser that blocks cookies refuses this storage too; the values then last until the reload.

const values = new Map();

export function recall(name) {
  try {
    return values.has(name) ? values.get(name) : (JSON.parse(sessionStorage.getItem(`wordindex ${name}`)) ?? undefined);
  } catch {
    return undefined;
  }
}

export function remember(name, value) {
  values.set(name, value);
  try {
    sessionStorage.setItem(`wordindex ${name}`, JSON.stringify(value ?? null));
  } catch {}
}
