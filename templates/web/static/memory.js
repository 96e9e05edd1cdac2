// What the browser remembers. A page must still work where storage is forbidden or full.

function store(area) {
  const fallback = new Map();
  return {
    get(key) {
      try {
        return JSON.parse(window[area].getItem(key)) ?? fallback.get(key);
      } catch {
        return fallback.get(key);
      }
    },
    set(key, value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const lasting = store("localStorage");
/** For drafts, which may be secret: it goes when the tab is closed. */
export const thisTab = store("sessionStorage");
