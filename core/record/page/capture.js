// Takes a dump of a running Creator game: its live tree, and the picture and the count of one frame.
import { LiveAssets } from './capture_assets.js';
import { watchChanges } from './capture_changes.js';
import { afterEachCall, contextOfGame, dynamicAtlas, engine, isCreator3 } from './capture_engine.js';
import { followOrigins } from './capture_origins.js';
import { TreeWriter } from './capture_tree.js';
import { fontStandInsFor } from './capture_values.js';

/** @typedef {import('./capture_engine.js').Live} Live */

/**
 * Notes how many indices each draw of the context has, until the function that it returns is called.
 * @param {Live} gl
 */
function listenToDraws(gl) {
  /** @type {number[]} */
  const counts = [];
  const countAt = { drawElements: 1, drawArrays: 2 };
  const own = Object.keys(countAt).map((method) => Object.getOwnPropertyDescriptor(gl ?? {}, method));
  for (const [method, at] of Object.entries(countAt)) afterEachCall(gl, method, (_, args) => counts.push(args[at]));
  return () => {
    Object.keys(countAt).forEach((method, i) => (own[i] ? (gl[method] = own[i].value) : delete gl?.[method]));
    return counts;
  };
}

/**
 * Gives the canvas over black, as a PNG in base64. It can be read only in the task that drew it.
 * @param {HTMLCanvasElement} canvas
 */
function pictureOf(canvas) {
  const copy = Object.assign(document.createElement('canvas'), { width: canvas.width, height: canvas.height });
  copy.getContext('2d', { alpha: false })?.drawImage(canvas, 0, 0);
  return copy.toDataURL().split(',')[1];
}

/**
 * @param {Set<string>} projectUuids
 * @param {number[]} draws
 */
function dumpOfFrame(projectUuids, draws) {
  const { director, game, renderer, view, ENGINE_VERSION } = engine();
  const pair = (/** @type {Live} */ size) => [size.width, size.height];
  const picture = pictureOf(game.canvas);
  const assets = new LiveAssets(projectUuids);
  const { entries, files } = new TreeWriter(director.getScene(), assets);
  return {
    dump: 1,
    engine: ENGINE_VERSION,
    scene: director.getScene()._id,
    sceneName: director.getScene()._name,
    drawCalls: isCreator3() ? director.root.device.numDrawCalls : renderer.drawCalls,
    draws,
    size: pair(game.canvas),
    designSize: pair(view.getDesignResolutionSize()),
    visibleSize: pair(view.getVisibleSize()),
    viewScale: [view.getScaleX(), view.getScaleY()],
    dynamicAtlas: !!dynamicAtlas()?.enabled,
    fonts: fontStandInsFor(new Set(entries.flatMap((entry) => entry._fontFamily ?? entry._N$fontFamily ?? []))),
    entries,
    files,
    frames: assets.frames,
    textures: assets.textures,
    fontFiles: assets.fontFiles,
    materials: assets.materials,
    picture,
  };
}

/**
 * A script that cuts a text may cut an emoji in half, which no file can hold.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value);

/**
 * Defines `__quadshot`. Before the game has loaded is the best time, as each node's origin can then be seen.
 * @param {string} uuids It has the first eight characters of each uuid in the project, one after another.
 */
export function installCapture(uuids) {
  const page = /** @type {Live} */ (globalThis);
  if (page.__quadshot) return;
  const projectUuids = new Set(uuids.match(/.{8}/g));
  // The engine asks for its context when its classes exist and no scene does.
  afterEachCall(HTMLCanvasElement.prototype, 'getContext', followOrigins);
  followOrigins();
  page.__quadshot = {
    watch() {
      followOrigins();
      watchChanges();
    },
    /** Gives the dump of the next frame that the engine draws. */
    capture: () =>
      new Promise((resolve, reject) => {
        const director = engine()?.director;
        if (!director?.getScene?.()) throw new Error('this page runs no scene of Cocos Creator');
        director.once('director_before_draw', () => {
          const stopListening = listenToDraws(contextOfGame());
          director.once('director_after_draw', () => {
            try {
              resolve(JSON.parse(JSON.stringify(dumpOfFrame(projectUuids, stopListening()), wellFormed)));
            } catch (error) {
              reject(error);
            }
          });
        });
      }),
  };
}
