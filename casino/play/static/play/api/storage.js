// What lasts as long as the tab. A browser may deny a framed page its storage; then, as the page.

export const tabStorage = (() => {
  try {
    return sessionStorage;
  } catch {
    const items = new Map();
    return {
      getItem: (name) => items.get(name) ?? null,
      setItem: (name, text) => items.set(name, text),
      clear: () => items.clear(),
    };
  }
})();
