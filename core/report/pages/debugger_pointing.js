// This module works out which nodes paint a pixel, from their triangles, the alpha of their textures and the clips.
import { data, nodesOfDraws } from './debugger_data.js';
import { boxHas, changesPixel, outlineHas } from './debugger_picture.js';
import { clamp } from './page.js';

/** @typedef {import('./zoom.js').Point} Point */
/** @typedef {{node: import('./debugger_data.js').DrawnNode, alpha: number}} Hit */

/** A node that gives a pixel less than this share of its colour is not seen there. */
const leastShare = 0.05;
const alphaOfLevel = [0, 0.25, 0.75, 1];

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Unpacks the runs that alpha_map.cpp writes.
 * @param {string} runs
 * @param {number} count
 */
function unpackLevels(runs, count) {
  const levels = new Uint8Array(count);
  let [at, run, shift] = [0, 0, 0];
  for (const byte of bytesOf(runs)) {
    run |= (byte & 127) << shift;
    shift += 7;
    if (byte > 127) continue;
    levels.fill(run & 3, at, (at += run >> 2));
    run = shift = 0;
  }
  return levels;
}

/**
 * @param {import('./debugger_data.js').AlphaMap} map
 * @param {number} u
 * @param {number} v
 */
function sampleAlpha(map, u, v) {
  const { size, box, stride } = map;
  const columns = Math.ceil(box[2] / stride);
  const levels = (map.levels ??= unpackLevels(map.runs, columns * Math.ceil(box[3] / stride)));
  const cell = (/** @type {number} */ texel, /** @type {number} */ axis) => {
    const wrapped = map.repeats ? texel - Math.floor(texel / size[axis]) * size[axis] : texel;
    return Math.floor(clamp(wrapped - box[axis], 0, box[axis + 2] - 1) / stride);
  };
  const texel = (/** @type {number} */ x, /** @type {number} */ y) =>
    alphaOfLevel[levels[cell(y, 1) * columns + cell(x, 0)]];
  const [x, y] = [u * size[0], v * size[1]];
  if (!map.isSmooth) return texel(Math.floor(x), Math.floor(y));

  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  const [right, down] = [x - 0.5 - left, y - 0.5 - top];
  const along = (/** @type {number} */ row) => texel(left, row) * (1 - right) + texel(left + 1, row) * right;
  return along(top) * (1 - down) + along(top + 1) * down;
}

/**
 * Gives u, v and alpha at a point of a triangle, or null if the point is outside it.
 * @param {Float32Array} corners Each is x, y, w, u, v and alpha, where x and y are multiplied by w.
 * @param {number} first
 * @param {Point} point
 */
function interpolate(corners, first, { x, y }) {
  const across = (/** @type {number} */ at) => corners[at] - x * corners[at + 2];
  const down = (/** @type {number} */ at) => corners[at + 1] - y * corners[at + 2];
  const [a, b, c] = [first, first + 6, first + 12];
  const ofA = across(b) * down(c) - across(c) * down(b);
  const ofB = across(c) * down(a) - across(a) * down(c);
  const ofC = across(a) * down(b) - across(b) * down(a);
  const sum = ofA + ofB + ofC;
  if (!(ofA / sum >= 0 && ofB / sum >= 0 && ofC / sum >= 0)) return null;
  const [w, ...values] = [2, 3, 4, 5].map(
    (i) => (ofA * corners[a + i] + ofB * corners[b + i] + ofC * corners[c + i]) / sum,
  );
  return w > 0 ? values : null;
}

/**
 * Gives the alpha with which a node paints a point, or null if its shape is not there.
 * @param {import('./debugger_data.js').DrawnNode} node
 * @param {import('./debugger_data.js').Fill} fill
 * @param {Point} point
 */
function alphaAt(node, fill, point) {
  if (typeof node.triangles !== 'string') return outlineHas(node, point) ? 1 : null;
  const corners = (node.corners ??= new Float32Array(bytesOf(node.triangles).buffer));
  const map = fill.alphaMap === undefined ? null : data.alphaMaps[fill.alphaMap];
  let total = null;
  for (let first = 0; first < corners.length; first += 18) {
    const values = interpolate(corners, first, point);
    if (!values) continue;
    const [u, v, alpha] = values;
    const texel = fill.isRound ? Number(Math.hypot(u, v) <= 1) : map ? sampleAlpha(map, u, v) : 1;
    total = 1 - (1 - (total ?? 0)) * (1 - alpha * texel);
  }
  return total;
}

/**
 * @param {number} step
 * @param {import('./debugger_data.js').Fill} fill
 * @param {Point} point
 * @returns {Hit[]}
 */
function hitsOfDraw(step, fill, point) {
  const hits = [];
  for (const node of nodesOfDraws[step - 1]) {
    const alpha = alphaAt(node, fill, point);
    if (alpha !== null) hits.push({ node, alpha });
  }
  return hits;
}

/**
 * Alpha does not tell what a shader, a render texture or an unusual blend paints, but the pictures do.
 * @param {Hit[]} hits They are all of one draw.
 * @param {Point} point
 */
function correctByPictures(hits, point) {
  const top = hits.at(-1);
  if (!top) return;
  const changes = changesPixel(top.node.step, point);
  // Such a draw is taken to let some of what is below it through.
  for (const hit of hits) hit.alpha = changes === false ? 0 : hit.alpha / 2;
  if (changes && hits.every((hit) => hit.alpha < leastShare)) top.alpha = 0.5;
}

/**
 * Follows the draws at one pixel, with its stencil bits, and gives the shapes that reach it from the bottom up.
 * @param {Point} point
 * @param {number} lastStep
 */
function hitsAt(point, lastStep) {
  // The finished frame also has the clears that follow its last draw.
  const clears = data.clears.filter(({ after }) => after < lastStep || lastStep === data.draws.length);
  const clearedAfter = clears.filter(({ box }) => boxHas(box, point)).at(-1)?.after ?? 0;
  /** @type {Hit[][]} */
  const hits = [];
  let bits = 0;
  for (let step = 1; step <= lastStep; ++step) {
    const { fill } = data.draws[step - 1];
    if (!fill || !boxHas(fill.box, point)) continue;
    const bit = 1 << fill.level;
    const withBitsBelow = 2 * bit - 1;
    if (fill.stencil === 'reset') {
      bits = fill.isInverted ? bits | bit : bits & ~bit;
    } else if (fill.stencil === 'write') {
      const opens = (/** @type {Hit} */ hit) => fill.alphaMap === undefined || hit.alpha >= 0.5;
      if (hitsOfDraw(step, fill, point).some(opens)) bits = fill.isInverted ? bits & ~bit : bits | bit;
    } else if (step > clearedAfter && (fill.stencil === 'off' || (bits & withBitsBelow) === withBitsBelow)) {
      const own = hitsOfDraw(step, fill, point);
      if (!fill.paintsByAlpha) correctByPictures(own, point);
      hits.push(own);
    }
  }
  return hits.flat();
}

/**
 * Lists the nodes at a point after a step. Those that are seen there come first, from the top down. The others follow,
 * each with a note that says why it is not seen.
 * @param {Point} point
 * @param {number} step
 * @returns {import('./debugger_data.js').FoundNode[]}
 */
export function nodesAt({ x, y }, step) {
  // A pixel is painted by what covers its centre. The nudge keeps that off an edge that two triangles share.
  const centre = { x: Math.floor(x) + 0.5001, y: Math.floor(y) + 0.4997 };
  let left = 1;
  const nodes = hitsAt(centre, step)
    .reverse()
    .map(({ node, alpha }) => {
      const note = alpha < leastShare ? 'transparent here' : alpha * left < leastShare ? 'covered' : '';
      left *= 1 - alpha;
      return { path: node.path, step: node.step, note, shapes: () => [node] };
    });
  return [...nodes.filter((node) => !node.note), ...nodes.filter((node) => node.note)];
}
