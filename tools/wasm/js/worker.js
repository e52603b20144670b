// The worker, for a page with no bundler. It has no static import, so it loads as a classic worker too.

const loaded = import("./module-worker.js");

// The page's `onerror` would never hear of a rejected promise.
self.onunhandledrejection = (event) => {
  throw event.reason;
};

self.onmessage = async (event) => (await loaded).receive(event);
