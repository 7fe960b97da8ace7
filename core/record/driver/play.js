// Opens a window for a person to play in, and keeps each new screen and each moment that they ask for.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { Failure, GameFailure, OutOfTime } = require('./failure.js');
const { Kind, looksLikeLoading, Namer } = require('./screens.js');
const { Navigated, Tab } = require('./tab.js');
const { counted, report, say } = require('./terminal.js');

const betweenLooksMs = 200;
/** A screen that stays for fewer looks is on its way to another one. */
const looksToSettle = 5;

/** @type {(site: import('./tab.js').Site, tab: Tab, size: import('./tab.js').Size) => Promise<void>} */
async function fitWindow({ devTools }, tab, size) {
  // The game sees its full size, and the window shows it smaller if the display is.
  const { room, frame } = await tab.evaluate(`({
    room: [screen.availWidth, screen.availHeight],
    frame: [Math.max(outerWidth - innerWidth, 0), Math.max(outerHeight - innerHeight, 0)],
  })`);
  const scale = Math.max(0.1, Math.min(1, ...size.map((side, axis) => (room[axis] - frame[axis]) / side)));
  const [width, height] = size.map((side, axis) => Math.ceil(side * scale) + frame[axis]);
  const { windowId } = await devTools.send('Browser.getWindowForTarget', { targetId: tab.targetId });
  await devTools.trySending('Browser.setWindowBounds', { windowId, bounds: { top: 0, width, height } });
  await tab.setViewport(size, scale);
}

class Onlooker {
  #tab;
  #recorder;
  #out;
  #namer = new Namer();
  /** @type {Kind[]} */
  #kept = [];
  /** @type {Kind | undefined} */
  #current;
  /**
   * This is the last one that stayed.
   * @type {Kind | undefined}
   */
  #before;
  #looks = 0;
  count = 0;

  /**
   * @param {Tab} tab
   * @param {import('./recorder.js').Recorder} recorder
   * @param {string} out
   */
  constructor(tab, recorder, out) {
    this.#tab = tab;
    this.#recorder = recorder;
    this.#out = out;
  }

  /** A page stands still while it asks its player something, so silence is no hang here. */
  async look() {
    const { moments, view } = await this.#tab.call('news', [], Infinity);
    for (const moment of moments) this.#keep(new Kind(moment.view), moment.dump, true);
    if (!view) return;
    const kind = new Kind(view);
    if (!this.#current || kind.distanceTo(this.#current) === Infinity) [this.#current, this.#looks] = [kind, 0];
    if (++this.#looks !== looksToSettle || looksLikeLoading(view)) return;
    if (this.#kept.every((other) => kind.distanceTo(other) === Infinity)) {
      this.#keep(kind, await this.#tab.call('captureNow', [], Infinity), false);
    }
    this.#before = kind;
  }

  /** @type {(kind: Kind, dump: string | null, wasAskedFor: boolean) => void} */
  #keep(kind, dump, wasAskedFor) {
    if (dump === null) return report('warning', 'a screen was not recorded, as the game drew no frame');
    let name = this.#namer.name(kind, this.#before);
    // No steps lead to such a moment again, so it takes the place of no earlier one.
    while (wasAskedFor && fs.existsSync(path.join(this.#out, `${name}.json`))) name = this.#namer.name(kind, kind);
    this.#kept.push(kind);
    this.#recorder.add(name, { dump });
    this.count++;
  }
}

/**
 * @param {import('./tab.js').Site} site
 * @param {import('./recorder.js').Recorder} recorder
 * @param {{size: import('./tab.js').Size, out: string}} options
 */
async function watchPlaying(site, recorder, { size, out }) {
  const tab = new Tab(site);
  await tab.open({ seed: 0, scripts: ['canvas.js', 'survey.js', 'playing.js'], hasWindow: true });
  await fitWindow(site, tab, size);
  await tab.navigate();
  // Otherwise the back button would lead to the empty page that the tab began with.
  await tab.forgetHistory();
  report('note', 'play in the window: each new screen is recorded, and F8 records the moment; close it to finish');
  const onlooker = new Onlooker(tab, recorder, out);
  for (;;) {
    try {
      await onlooker.look();
    } catch (error) {
      if (error instanceof OutOfTime || (error instanceof Failure && (tab.wasClosed || site.devTools.isClosed))) break;
      if (!(error instanceof Navigated)) throw error;
    }
    await sleep(betweenLooksMs);
  }
  if (onlooker.count === 0) throw new GameFailure('nothing was recorded: the window showed no scene of a Creator game');
  await recorder.finish();
  say(`recorded ${counted(onlooker.count, 'screen')}`);
}

module.exports = { watchPlaying };
