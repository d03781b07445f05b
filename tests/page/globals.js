// The little of a browser that the page's modules touch as they are loaded, or to remember something.

function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, String(value)),
    removeItem: (key) => items.delete(key),
    clear: () => items.clear(),
  };
}

const standIns = {
  location: new URL("http://localhost/"),
  navigator: { language: "en-GB", languages: ["en-GB"] },
  localStorage: storage(),
  sessionStorage: storage(),
  matchMedia: () => ({ matches: false }),
};

// Later versions of Node have some of these themselves, with no setter.
for (const [name, value] of Object.entries(standIns)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
