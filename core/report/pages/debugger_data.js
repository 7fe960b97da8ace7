// What frame_debugger.cpp puts in the page.
import { one } from './page.js';

/** @typedef {{box: import('./zoom.js').Box, url: string}} Patch A picture of a part of the frame or of a texture. */

/**
 * @typedef {object} Draw
 * @property {{path: string, outline: string}[]} nodes Only the first, in a frame with very many.
 * @property {number} nodeCount
 * @property {number} vertices
 * @property {string[]} reasons
 * @property {string[]} details
 * @property {string} role Empty if it draws on the frame.
 * @property {number | null} texture An index into the textures.
 * @property {number[]} [images] The parts of an atlas page that it uses.
 * @property {boolean} [changesPixels]
 * @property {Patch | null} patch
 */

/**
 * @typedef {object} Texture
 * @property {string} name
 * @property {[number, number]} size
 * @property {number} bytes
 * @property {{name: string, box: import('./zoom.js').Box}[]} parts
 * @property {Patch} [picture]
 */

/**
 * @typedef {object} Advice
 * @property {number} saving
 * @property {number} drawCalls
 * @property {{text: string, nodes: string[], textures?: string[]}[]} changes
 * @property {string[]} risks
 * @property {string[]} caveats
 * @property {boolean} inPlan
 * @property {string} command What carries it out. Empty if `fix` cannot.
 * @property {number} [pixelsChanged]
 * @property {number} [largestDifference]
 */

/**
 * @typedef {object} Frame
 * @property {number} frame
 * @property {string} engine
 * @property {string} [platform]
 * @property {[number, number]} size
 * @property {number} optimized
 * @property {number} [withoutDynamicAtlas] The count in a mini-game or an app, if no platform is set.
 * @property {number} stride
 * @property {Patch} start
 * @property {Draw[]} draws
 * @property {{first: number, period: number, times: number}[]} repeats
 * @property {Texture[]} textures
 * @property {Advice[]} advice
 * @property {{path: string, reason: string}[]} skipped
 * @property {string[]} warnings
 * @property {{verdict: string, matches: boolean, url?: string} | null} recorded What the engine drew.
 * @property {{scene: string, drawCalls: number, changes: string[]} | null} against
 */

/** @type {Frame} */
export const data = JSON.parse(one('#data').textContent ?? '');

/**
 * A node in one draw. Step 0 is the cleared frame, and step n is the frame after n draws.
 * @typedef {{path: string, outline: string, step: number, shape?: Path2D}} DrawnNode
 */

/** @type {DrawnNode[][]} */
export const nodesOfDraws = data.draws.map((draw, index) => draw.nodes.map((node) => ({ ...node, step: index + 1 })));
export const drawnNodes = nodesOfDraws.flat();
