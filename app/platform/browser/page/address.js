// The page's address, and what a tab remembers across a reload.
/* global arrivals */
/* exported address */
const address = {
  isEmbedded: new URLSearchParams(location.search).has("embed"),

  // A browser that is set to keep no data throws at any use of its storage.
  withTabStorage(use) {
    try {
      return address.isEmbedded ? null : use(sessionStorage);
    } catch {
      return null;
    }
  },

  // A tab that the browser has put to sleep comes back as it does after Back.
  isReloaded() {
    const type = performance.getEntriesByType("navigation")[0]?.type;
    return type === "reload" || (type === "back_forward" && !location.hash);
  },

  startFacts: () => ({
    address: location.href.replace(/[?#].*/, ""),
    fragment: location.hash.slice(1),
    embed: new URLSearchParams(location.search).get("embed") ?? undefined,
    reloaded: address.isReloaded(),
  }),

  kept: (key) => address.withTabStorage((kept) => kept.getItem(key)) ?? "",
  keep: (key, text) => address.withTabStorage((kept) => {
    // The old text must not stand in for one that does not fit.
    kept.removeItem(key);
    kept.setItem(key, text);
  }),
  forgetFragment: () => history.replaceState(null, "", location.pathname + location.search),
};

addEventListener("hashchange", () => location.hash && arrivals.waiting.push({link: location.hash}));
