// Imported first by each script that takes over a form. A browser may parse that script and still
// lack what it calls; stopping here leaves the plain form, where going on would swallow a save.
// Promise.allSettled came with Chromium 76 and iOS 13, and the scripts need nothing later.
if (!Promise.allSettled) throw new Error("This browser is too old for the scripts: the plain forms are used.");
