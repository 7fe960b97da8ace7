// Presses the controls of a game breadth first, and keeps each screen that differs in kind from those before it.
// To start the game again takes far longer than a press, so it goes back by the game's own controls where it can.
'use strict';

const { GameFailure, OutOfTime } = require('./failure.js');
const { MissingNode } = require('./game.js');
const { movesOn } = require('./moves.js');
const { familyOf, Kind, Namer } = require('./screens.js');
const { settle } = require('./settling.js');
const { counted, listed, report, say, showProgress } = require('./terminal.js');

/**
 * @typedef {import('./moves.js').Move} Move
 * @typedef {import('./screens.js').View} View
 *
 * @typedef {object} Screen
 * @property {string} name
 * @property {Kind} kind
 * @property {import('./game.js').Step[]} steps They lead to it from the start, for certain.
 * @property {boolean} [hasTriedShortCut]
 * @property {Move[]} untried
 * @property {Map<string, Screen>} exits They say where each move led when it was last made.
 */

/** A story may take many taps, in which only its text changes. */
const mostRepeats = 20;
/** After this many steps the game is started again, so that a recording's steps stay few enough to read and replay. */
const longestWalk = 40;

class Explorer {
  #game;
  #recorder;
  #start;
  #namer = new Namer();
  /**
   * They are in the order in which they were found.
   * @type {Screen[]}
   */
  #screens = [];
  /**
   * It is undefined once the game has broken down.
   * @type {{screen: Screen, view: View} | undefined}
   */
  #here;
  /**
   * For each move in a scene that has been made, this says whether it led to another screen.
   * @type {Map<string, boolean>}
   */
  #made = new Map();
  /** @type {Map<string, number>} */
  #misses = new Map();
  /** @type {string[]} */
  #lost = [];
  #presses = 0;
  #passedOver = 0;

  /**
   * @param {import('./game.js').Game} game
   * @param {import('./recorder.js').Recorder} recorder
   * @param {Pick<import('./game.js').Route, 'seed' | 'size'>} start
   */
  constructor(game, recorder, start) {
    this.#game = game;
    this.#recorder = recorder;
    this.#start = start;
  }

  /** @param {number | undefined} maxScreens Without it, only the first screen is kept. */
  async run(maxScreens) {
    showProgress('waiting for the game to load');
    await this.#game.start(this.#start);
    await this.#arrive(await settle(this.#game));
    if (maxScreens === undefined) {
      await this.#recorder.finish();
      return report('note', 'nothing was pressed, as the game has the network; --explore N or --steps asks for that');
    }
    let ending = '';
    try {
      for (let screen; this.#screens.length < maxScreens && (screen = this.#nextScreen());) {
        const left = this.#screens.reduce((sum, { untried }) => sum + untried.length, 0);
        showProgress(
          `${counted(this.#screens.length, 'screen')}, ${this.#presses} tried, ${left} to try: ${screen.name}`,
        );
        await this.#advanceOn(screen);
      }
      if (this.#nextScreen()) ending = ', which is the most that --explore allows';
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      ending = ' before the time of --timeout passed';
    }
    await this.#recorder.finish();
    this.#summarise(ending);
  }

  /** @param {string} ending */
  #summarise(ending) {
    say(`found ${counted(this.#screens.length, 'screen')}${ending}`);
    if (this.#passedOver > 0)
      say(`passed over ${counted(this.#passedOver, 'control')} like others that showed nothing new`);
    for (const line of this.#lost) say(line);
    for (const screen of this.#screens) {
      this.#prune(screen);
      const paths = screen.untried.flatMap(({ path, isRepeat }) => (path && !isRepeat ? path : []));
      if (paths.length > 0) say(`not pressed on ${screen.name}: ${listed(paths, 5)}`);
    }
  }

  /** @param {Screen} screen Drops the moves that have become pointless since it was found. */
  #prune(screen) {
    const { scene } = screen.kind;
    screen.untried = screen.untried.filter((move) => {
      if (move.isRepeat) return true;
      // The same control in the same scene does the same, but one that leads on may have been waiting for a choice.
      const ledElsewhere = move.path === undefined ? undefined : this.#made.get(`${scene} ${move.id}`);
      if (ledElsewhere !== undefined) return move.promise === 'onward' && !ledElsewhere;
      if (move.promise === 'last resort') return screen.exits.size === 0;
      const isLikeOthers = move.groups.some(
        ({ name, mostMisses }) => (this.#misses.get(`${scene} ${name}`) ?? 0) >= mostMisses,
      );
      if (isLikeOthers) this.#passedOver++;
      return !isLikeOthers;
    });
  }

  #nextScreen() {
    return this.#screens.find((screen) => (this.#prune(screen), screen.untried.length > 0));
  }

  /** @param {Screen} target Makes one of its moves, or one that may lead back to it. */
  async #advanceOn(target) {
    const [move] = target.untried;
    try {
      if (this.#game.steps.length > target.steps.length + longestWalk) this.#here = undefined;
      const known = this.#screens.length;
      await this.#walkTo(target);
      // The walk may have found the last screen that is wanted.
      if (this.#screens.length > known) return;
      const here = this.#here?.screen;
      if (here && here !== target) {
        this.#prune(here);
        const back = here.untried.find(({ promise, isRepeat }) => promise === 'back' && !isRepeat);
        if (back) return await this.#leaveEarly(here, back);
      }
      const isThere = () => this.#here?.screen === target && this.#available(move);
      if (!isThere() && this.#mayHaveShortCut(target)) {
        target.hasTriedShortCut = true;
        await this.#replayTo(this.#screens[0]);
        await this.#walkTo(target);
        if (this.#screens.length > known) return;
        if (isThere()) target.steps = [...this.#game.steps];
      }
      if (!isThere()) await this.#replayTo(target);
      await this.#try(target, move);
    } catch (error) {
      if (!(error instanceof GameFailure)) throw error;
      this.#here = undefined;
      target.untried = target.untried.filter((other) => other !== move);
      this.#lost.push(`not explored from ${target.name}: ${move.id}: ${error.message}`);
    }
  }

  /** @type {(screen: Screen, back: Move) => Promise<void>} */
  async #leaveEarly(screen, back) {
    await this.#try(screen, back);
    // To leave it after its choices have been made may lead further, as when "start" needs a hero to be picked.
    const hasChoices = screen.untried.some(({ promise }) => promise === 'other' || promise === 'onward');
    if (hasChoices) screen.untried.push({ ...back, isRepeat: true });
  }

  /**
   * Gives the same move as things stand now, if it can be made.
   * @param {Move} move
   */
  #available({ id }) {
    return this.#here && movesOn(this.#here.view).find((move) => move.id === id);
  }

  /**
   * Gives the moves of the shortest known way.
   * @type {(from: Screen, target: Screen) => string[] | undefined}
   */
  #wayTo(from, target) {
    /** @type {Map<Screen, string[]>} */
    const ways = new Map([[from, []]]);
    for (const [screen, way] of ways) {
      for (const [id, next] of screen.exits) {
        if (!ways.has(next)) ways.set(next, [...way, id]);
      }
    }
    return ways.get(target);
  }

  /** @param {Screen} screen Its own steps hold every detour that came before it, and most of those do not matter. */
  #mayHaveShortCut(screen) {
    const leastSaving = 3;
    const moves = this.#wayTo(this.#screens[0], screen)?.length ?? Infinity;
    return !screen.hasTriedShortCut && screen.steps.filter(({ wait }) => !wait).length - moves >= leastSaving;
  }

  /** @param {Screen} target Follows known moves towards it, for as long as they lead where they did before. */
  async #walkTo(target) {
    while (this.#here && this.#here.screen !== target) {
      const { screen } = this.#here;
      const id = this.#wayTo(screen, target)?.[0];
      if (id === undefined) return;
      const expected = screen.exits.get(id);
      const move = movesOn(this.#here.view).find((each) => each.id === id);
      screen.exits.delete(id);
      if (!move || (await this.#make(move)) !== expected) return;
      if (expected) screen.exits.set(id, expected);
    }
  }

  /** @param {Screen} screen */
  async #replayTo(screen) {
    await this.#game.start(this.#start);
    for (const step of screen.steps) await this.#game.perform(step);
    this.#here = { screen, view: await this.#game.look() };
  }

  /** @type {(screen: Screen, planned: Move) => Promise<void>} Makes a move for the first time. */
  async #try(screen, planned) {
    screen.untried = screen.untried.filter((other) => other !== planned);
    const move = this.#available(planned);
    if (!move && planned.promise === 'back') return;
    if (!move) throw new MissingNode('it was not there when the screen was reached again');
    const known = this.#screens.length;
    this.#presses++;
    let [texts, reached] = [this.#texts(), await this.#make(move)];
    const repeats = move.promise === 'onward' || !this.#here?.view.controls.some(({ role }) => role === 'button');
    for (let count = 0; repeats && !move.step.wait && count < mostRepeats && reached === screen; count++) {
      const again = this.#available(move);
      if (!again || texts === this.#texts()) break;
      [texts, reached] = [this.#texts(), await this.#make(again)];
    }

    const { scene } = screen.kind;
    if (reached !== screen) screen.exits.set(move.id, reached);
    // A control that opens one page after another, as "next" does, is tried on each of them.
    const goesOn = this.#screens.length > known && move.promise === 'onward' && this.#available(move);
    this.#made.set(`${scene} ${move.id}`, reached !== screen && !goesOn);
    for (const group of move.groups.map(({ name }) => `${scene} ${name}`)) {
      this.#misses.set(group, this.#screens.length > known ? 0 : (this.#misses.get(group) ?? 0) + 1);
    }
  }

  /** Gives the texts without their numbers, which a clock or a score changes by itself. */
  #texts() {
    return this.#here?.view.shown.map(({ text }) => text.replace(/[\d\s.,:]/g, '')).join('');
  }

  /** @param {Move} move */
  async #make(move) {
    const { view } = /** @type {{view: View}} */ (this.#here);
    await this.#game.perform(move.step);
    return this.#arrive(await settle(this.#game, view), move);
  }

  /** @type {(view: View, cause?: Move) => Promise<Screen>} Finds out which screen this is, and keeps a new one. */
  async #arrive(view, cause) {
    const kind = new Kind(view);
    const sameScene = this.#screens.filter((screen) => screen.kind.scene === kind.scene);
    const isNewButton = (/** @type {import('./screens.js').Control} */ control) =>
      control.role === 'button' && !sameScene.some((screen) => screen.kind.buttons.has(familyOf(control)));
    const distances = sameScene.map((screen) => kind.distanceTo(screen.kind));
    const nearest = Math.min(...distances);
    let screen =
      nearest < Infinity && !view.controls.some(isNewButton) ? sameScene[distances.indexOf(nearest)] : undefined;
    if (!screen) {
      const name = this.#namer.name(kind, this.#here?.screen.kind, cause?.path);
      this.#recorder.add(name, await this.#game.capture());
      view = await this.#game.look();
      const untried = movesOn(view);
      // A control that leaves the scene is likely to do so from this screen too.
      const exits = sameScene
        .flatMap((other) => [...other.exits])
        .filter(([id, next]) => next.kind.scene !== kind.scene && untried.some(({ path }) => path === id));
      screen = { name, kind, steps: [...this.#game.steps], untried, exits: new Map(exits) };
      this.#screens.push(screen);
    }
    this.#here = { screen, view };
    return screen;
  }
}

module.exports = { Explorer };
