// What this device keeps through a reload. A browser that refuses to store things only forgets them.

export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function unlessRefused(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

// A shelf holds values by name, apart from those of every other shelf.
export function shelf(...place) {
  const prefix = `aethertable ${place.join(" ")} `;
  const get = (name) => unlessRefused((store) => JSON.parse(store.getItem(prefix + name)), null);
  const drop = (name) => unlessRefused((store) => store.removeItem(prefix + name));
  const names = () =>
    unlessRefused(Object.keys, [])
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  return {
    get,
    drop,
    put: (name, value) => unlessRefused((store) => store.setItem(prefix + name, JSON.stringify(value))),
    all: () => names().map(get).filter(Boolean),
    clear: () => names().forEach(drop),
    // Calls back with the name of whatever another tab changes, and its new value.
    onChange: (heed) =>
      addEventListener("storage", ({ key, newValue }) => {
        if (key?.startsWith(prefix)) heed(key.slice(prefix.length), JSON.parse(newValue));
      }),
  };
}
