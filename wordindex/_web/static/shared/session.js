// What has no place in a shared address: `remember` holds it for this tab, and `keep` for this device.
// A browser that blocks cookies refuses both kinds of storage; the values then last until the reload.

function store(storageName) {
  const unstored = new Map();
  return {
    read(name) {
      if (unstored.has(name)) return unstored.get(name);
      try {
        return JSON.parse(window[storageName].getItem(`wordindex ${name}`)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(name, value) {
      try {
        if (value == null) window[storageName].removeItem(`wordindex ${name}`);
        else window[storageName].setItem(`wordindex ${name}`, JSON.stringify(value));
        unstored.delete(name);
      } catch {
        unstored.set(name, value);
      }
      return !unstored.has(name);
    },
  };
}

export const { read: recall, write: remember } = store("sessionStorage");

/** `kept` sees what other tabs have kept. `keep` returns whether the device took the value; undefined removes it. */
export const { read: kept, write: keep } = store("localStorage");
