// Calls capture() as a browser test would: node capture_page.js PACKAGE PAGE FOLDER. The browser writes in FOLDER.
'use strict';

const { pathToFileURL } = require('node:url');
const { Browser } = require('../../core/record/driver/browser.js');
const { findBrowser } = require('../../core/record/driver/browser_finder.js');

const [packageFolder, pageFile, folder] = process.argv.slice(2);
const { capture, prepare } = require(packageFolder);

/** @param {import('../../core/record/driver/devtools.js').DevTools} devTools */
async function run(devTools) {
  const { targetId } = await devTools.send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await devTools.send('Target.attachToTarget', { targetId, flatten: true });
  /** @type {(method: string, params?: object) => Promise<any>} */
  const send = (method, params) => devTools.send(method, params, sessionId);
  const page = {
    addInitScript: (/** @type {string} */ source) => send('Page.addScriptToEvaluateOnNewDocument', { source }),
    evaluate: async (/** @type {string} */ expression) =>
      (await send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value,
  };
  await send('Page.enable');
  await prepare(page);
  const loaded = new Promise((resolve) => devTools.once('Page.loadEventFired', resolve));
  await send('Page.navigate', { url: pathToFileURL(pageFile).href });
  await loaded;
  console.log(JSON.stringify(await capture(page, { name: 'captured' })));
}

const browser = new Browser(String(findBrowser()), { folder, hasWindow: false, flags: [] });
run(browser.devTools).finally(() => browser.stop());
