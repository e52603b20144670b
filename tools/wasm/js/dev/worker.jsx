// `index.jsx` says why this is here.

import "../module-worker.js";
