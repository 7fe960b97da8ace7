// This module shows the frame at a step, and the outlines on it.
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

/**
 * @param {import('./zoom.js').Box} box
 * @param {import('./zoom.js').Point} point
 */
export function boxHas([left, top, width, height], { x, y }) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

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
 * @param {DrawnNode} node
 * @param {import('./zoom.js').Point} point
 */
export function outlineHas(node, { x, y }) {
  if (!node.outline) return false;
  node.shape ??= new Path2D(node.outline);
  const areLines = /^M[^L]*L[^L]*Z/.test(node.outline);
  return areLines ? context.isPointInStroke(node.shape, x, y) : context.isPointInPath(node.shape, x, y);
}

const probe = /** @type {CanvasRenderingContext2D} */ (
  Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).getContext('2d', {
    willReadFrequently: true,
  })
);

/**
 * @param {number} step
 * @param {import('./zoom.js').Point} point
 */
function colorAfter(step, { x, y }) {
  probe.clearRect(0, 0, 1, 1);
  for (const patch of patches.slice(0, step + 1).reverse()) {
    if (!patch || !boxHas(patch.box, { x, y })) continue;
    const [left, top, width, height] = patch.box;
    probe.drawImage(patch.image, left - Math.floor(x), top - Math.floor(y), width, height);
    break;
  }
  return probe.getImageData(0, 0, 1, 1).data;
}

/**
 * Tells whether a draw visibly changes a pixel. It gives undefined if the draw was painted together with others.
 * @param {number} step
 * @param {import('./zoom.js').Point} point
 */
export function changesPixel(step, point) {
  const leastLevels = 6;
  if (data.stride > 1) return data.draws[step - 1].changesPixels;
  const before = colorAfter(step - 1, point);
  return colorAfter(step, point).some((level, channel) => Math.abs(level - before[channel]) >= leastLevels);
}

/**
 * Gives the nodes with these paths, and all below them.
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
