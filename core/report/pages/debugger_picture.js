// The frame at a step, and the outlines on it.
import { data, drawnNodes } from './debugger_data.js';
import { one } from './page.js';

/** @typedef {import('./debugger_data.js').DrawnNode} DrawnNode */

const canvas = /** @type {HTMLCanvasElement} */ (one('#frame'));
[canvas.width, canvas.height] = data.size;
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
one('#picture').style.cssText = `--width:${canvas.width};--height:${canvas.height}`;
one('#picture').classList.toggle('small', Math.max(...data.size) <= 256);
one('#outlines').setAttribute('viewBox', `0 0 ${canvas.width} ${canvas.height}`);

/** @param {import('./debugger_data.js').Patch | null} patch */
async function loadPatch(patch) {
  if (!patch) return null;
  const image = new Image();
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve, src: patch.url }));
  return image.naturalWidth > 0 ? { image, box: patch.box } : null;
}

const patches = await Promise.all([data.start, ...data.draws.map((draw) => draw.patch)].map(loadPatch));
let paintedStep = -1;

/** @param {number} step */
export function paintUpTo(step) {
  for (const patch of patches.slice(step < paintedStep ? 0 : paintedStep + 1, step + 1)) {
    if (!patch) continue;
    context.clearRect(...patch.box);
    context.drawImage(patch.image, ...patch.box);
  }
  paintedStep = step;
}

/**
 * @param {'draw' | 'node'} layer
 * @param {DrawnNode[]} nodes
 */
export function outline(layer, nodes) {
  one(`#${layer}-outline`).setAttribute('d', nodes.map((node) => node.outline).join(''));
}

/**
 * Outlines some nodes while the pointer or the focus is on an element.
 * @param {HTMLElement} element
 * @param {() => DrawnNode[]} nodes
 */
export function outlineWhileOn(element, nodes) {
  element.onpointerenter = element.onfocus = () => outline('node', nodes());
  element.onpointerleave = element.onblur = () => outline('node', []);
}

/**
 * The nodes that the picture shows at a point, the top one first.
 * @param {import('./zoom.js').Point} point
 */
export function nodesAt({ x, y }) {
  const covers = (/** @type {DrawnNode} */ node) =>
    context.isPointInPath((node.shape ??= new Path2D(node.outline)), x, y);
  return drawnNodes
    .filter((node) => node.step <= paintedStep && !data.draws[node.step - 1].role && covers(node))
    .reverse();
}

/**
 * The nodes with these paths, and all below them.
 * @param {string[]} paths
 */
export function nodesWithin(paths) {
  const roots = new Set(paths);
  const isWithin = (/** @type {string} */ path) => {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (roots.has(path.slice(0, end))) return true;
    }
    return false;
  };
  return drawnNodes.filter((node) => isWithin(node.path));
}
