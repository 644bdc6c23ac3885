// Calls to the server, and the state that the address holds.

const asQuery = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));

async function call(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server cannot be reached.");
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  throw Object.assign(new Error(detail), { status: response.status });
}

export const get = (path, parameters = {}, signal) => call(`api/${path}?${asQuery(parameters)}`, { signal });

export function post(path, body, token) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  return call(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
}

// Runs an action, and shows in the element why it failed, unless a newer action called it off.
export async function reporting(element, action) {
  element.textContent = "";
  try {
    await action();
  } catch (error) {
    if (error.name === "AbortError") return;
    element.textContent = error.message;
    element.scrollIntoView({ block: "nearest" });
  }
}

export const addressState = () => Object.fromEntries(new URLSearchParams(location.search));

export function keepInAddress(state) {
  history.replaceState(history.state, "", `?${asQuery(state)}`);
  lastAddresses()[state.view ?? "words"] = location.search;
}

// Where each view was left, for its tab. A browser that blocks cookies refuses this storage too.
export function lastAddresses() {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
}
