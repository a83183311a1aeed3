// What this device keeps through a reload. What a browser refuses to store lasts as long as the page.

export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const unstored = new Map(); // By key, what the browser would not take.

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

// A shelf holds values by name, apart from those of every other shelf.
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
    // Calls back with the name of whatever another tab changes, and its new value.
    onChange: (callback) =>
      addEventListener("storage", ({ key, newValue }) => {
        if (key?.startsWith(prefix)) callback(key.slice(prefix.length), JSON.parse(newValue));
      }),
  };
}
