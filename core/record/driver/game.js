// This is a game that moves only when it is stepped. It keeps the steps since its start, which lead to the same frame
// again.
'use strict';

const { GameFailure } = require('./failure.js');
const { keyEvent } = require('./keys.js');
const { Navigated, Tab } = require('./tab.js');

/**
 * @typedef {{wait?: number, tap?: number[] | string, drag?: number[], key?: string}} Step
 *
 * @typedef {object} Route
 * @property {number} seed
 * @property {import('./tab.js').Size} size
 * @property {Step[]} steps
 * @property {string} [scene] This names the scene that it ends in.
 * @property {boolean} [network] This says whether the game had the network.
 */

const scripts = ['clock.js', 'loads.js', 'canvas.js', 'survey.js', 'stepping.js'];
const mostFramesToStart = 3600;
const mostNavigations = 5;
const longestCaptureSeconds = 120;

/** A step names a node that cannot be pressed. */
class MissingNode extends GameFailure {}

/** @type {(steps: Step[], step: Step) => void} Two waits in a row become one. */
function append(steps, step) {
  if (step.wait === 0) return;
  const last = steps.at(-1);
  if (step.wait && last?.wait) steps[steps.length - 1] = { wait: last.wait + step.wait };
  else steps.push(step);
}

class Game {
  #site;
  /** @type {Tab} */
  #tab;
  #seed = 0;
  /** @type {import('./tab.js').Size} */
  #size = [0, 0];
  /** @type {Step[]} */
  steps = [];

  /** @param {import('./tab.js').Site} site */
  constructor(site) {
    this.#site = site;
    this.#tab = new Tab(site);
  }

  /** @param {Pick<Route, 'seed' | 'size'>} options Starts afresh, and stops in the frame that has the first scene. */
  async start({ seed, size }) {
    await this.#tab.close();
    [this.#seed, this.#size, this.steps] = [seed, size, []];
    this.#tab = new Tab(this.#site);
    await this.#tab.open({ seed, scripts });
    await this.#tab.setViewport(size);
    await this.#tab.navigate();
    await this.#reachScene();
  }

  /** @param {number} navigations This counts how often the page has gone to another one on the way. */
  async #reachScene(navigations = 0) {
    try {
      await this.#tab.call('pageLoaded');
      let state = await this.#tab.call('engineState');
      for (let frames = 0; frames < mostFramesToStart && !state.hasScene;) {
        frames += await this.#tab.call('stepUntilScene', [mostFramesToStart - frames]);
        state = await this.#tab.call('engineState');
      }
      if (!state.hasEngine) throw new GameFailure('this is not a Cocos Creator game: its page starts no engine');
      if (!state.hasScene)
        throw new GameFailure('the game never finishes loading: no scene has started after a minute');
      await this.#tab.call('hideStats');
    } catch (error) {
      if (!(error instanceof Navigated)) throw error;
      if (navigations >= mostNavigations)
        throw new GameFailure('the game never finishes loading: its page keeps reloading');
      await this.#reachScene(navigations + 1);
    }
  }

  /** @type {(name: string, values?: unknown[], seconds?: number) => Promise<any>} A game may reload its own page. */
  async #call(name, values, seconds) {
    for (let navigations = 0; navigations < mostNavigations; navigations++) {
      try {
        if (name === 'step' || (await this.#tab.call('hasScene'))) return await this.#tab.call(name, values, seconds);
      } catch (error) {
        if (!(error instanceof Navigated)) throw error;
      }
      await this.#reachScene();
    }
    throw new GameFailure("the game's page keeps reloading");
  }

  /** @param {number} count */
  async #frames(count) {
    while (count > 0) count -= await this.#call('step', [count]);
  }

  /** @type {(from: number[], to?: number[]) => Promise<void>} */
  async #press([x, y], to) {
    /** @type {(type: string, buttons: number, more?: object) => Promise<unknown>} */
    const mouse = (type, buttons, more) => this.#tab.send('Input.dispatchMouseEvent', { type, x, y, buttons, ...more });
    const click = { button: 'left', clickCount: 1 };
    await Promise.all([mouse('mouseMoved', 0), mouse('mousePressed', 1, click)]);
    await this.#frames(2);
    const moves = 4;
    const [fromX, fromY] = [x, y];
    for (let move = 1; to && move <= moves; move++) {
      [x, y] = [fromX + ((to[0] - fromX) * move) / moves, fromY + ((to[1] - fromY) * move) / moves];
      await mouse('mouseMoved', 1, { button: 'left' });
      await this.#frames(1);
    }
    await mouse('mouseReleased', 0, click);
    await this.#frames(1);
  }

  /** @param {string} name */
  async #type(name) {
    const { text, ...key } = keyEvent(name);
    await this.#tab.send('Input.dispatchKeyEvent', { type: text ? 'keyDown' : 'rawKeyDown', text, ...key });
    await this.#frames(2);
    await this.#tab.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key });
    await this.#frames(1);
  }

  /** @param {string} path */
  async #pointOf(path) {
    const { point, problem } = await this.#call('pointOf', [path]);
    if (problem) throw new MissingNode(`cannot tap ${JSON.stringify(path)}: ${problem}`);
    return point;
  }

  /** @param {Step} step */
  async perform(step) {
    const { wait, tap, drag, key } = step;
    if (wait) await this.#frames(wait);
    if (tap) await this.#press(typeof tap === 'string' ? await this.#pointOf(tap) : tap);
    if (drag) await this.#press(drag.slice(0, 2), drag.slice(2));
    if (key) await this.#type(key);
    append(this.steps, step);
  }

  /** @returns {Promise<import('./screens.js').View>} */
  look() {
    return this.#call('survey');
  }

  /**
   * Captures the next frame that draws.
   * @returns {Promise<{dump: string, route: Route}>}
   */
  async capture() {
    const { frames, dump } = await this.#call('captureNextFrame', [], longestCaptureSeconds);
    if (dump === null) throw new GameFailure('the game has stopped drawing');
    const route = {
      seed: this.#seed,
      size: this.#size,
      steps: [...this.steps],
      scene: await this.#call('sceneName'),
      ...(this.#site.hasNetwork && { network: true }),
    };
    append(this.steps, { wait: frames });
    return { dump, route };
  }
}

module.exports = { append, Game, MissingNode };
