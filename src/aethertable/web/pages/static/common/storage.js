// Values in localStorage. A value that the browser refuses to store is held in memory.

export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const unstored = new Map(); // The refused values, by key.

export function tryOr(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

function write(key, json) {
  try {
    localStorage.setItem(key, json);
    unstored.delete(key);
  } catch {
    unstored.set(key, json);
    dispatchEvent(new Event("unstored"));
  }
}

// A store holds JSON values by name, under a prefix of its own.
export function openStore(...path) {
  const prefix = `aethertable ${path.join(" ")} `;
  const get = (name) => tryOr(() => JSON.parse(unstored.get(prefix + name) ?? localStorage.getItem(prefix + name)), null);
  const drop = (name) => (unstored.delete(prefix + name), tryOr(() => localStorage.removeItem(prefix + name)));
  const names = () =>
    [...new Set([...tryOr(() => Object.keys(localStorage), []), ...unstored.keys()])]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  return {
    get,
    drop,
    put: (name, value) => write(prefix + name, JSON.stringify(value)),
    all: () => names().map(get).filter(Boolean),
    clear: () => names().forEach(drop),
    // Calls back with the name and the new value whenever another tab changes a value.
    onChange: (callback) =>
      addEventListener("storage", ({ key, newValue }) => {
        if (key?.startsWith(prefix)) callback(key.slice(prefix.length), JSON.parse(newValue));
      }),
  };
}
