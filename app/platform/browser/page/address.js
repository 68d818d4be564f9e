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

  startFacts: () => ({
    address: location.href.replace(/[?#].*/, ""),
    fragment: location.hash.slice(1),
    embedded: address.isEmbedded,
    reloaded: performance.getEntriesByType("navigation")[0]?.type === "reload",
    narrow: document.body.clientWidth < 720,
    kept: address.withTabStorage((kept) => JSON.parse(kept.getItem("tilescope"))),
  }),

  keepForReload: (json) => address.withTabStorage((kept) => kept.setItem("tilescope", json)),
  forgetFragment: () => history.replaceState(null, "", location.pathname + location.search),
};

addEventListener("hashchange", () => location.hash && arrivals.waiting.push({link: location.hash}));
