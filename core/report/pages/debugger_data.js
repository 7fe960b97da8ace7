// This module reads what frame_debugger.cpp puts in the page.
import { one } from './page.js';

/**
 * A patch is a picture of a part of the frame or of a texture.
 * @typedef {{box: import('./zoom.js').Box, url: string}} Patch
 */

/**
 * @typedef {object} Shape
 * @property {string} path
 * @property {string} outline
 * @property {string | null} [triangles] They are floats in base64. Without them, the outline stands for the shape.
 */

/**
 * A fill says how a draw paints the frame.
 * @typedef {object} Fill
 * @property {import('./zoom.js').Box} box Nothing outside it changes.
 * @property {'off' | 'reset' | 'write' | 'test'} stencil
 * @property {number} level
 * @property {boolean} [isInverted]
 * @property {number} [alphaMap]
 * @property {boolean} [isRound] It paints only where u and v are inside the unit circle.
 * @property {boolean} [paintsByAlpha]
 */

/**
 * @typedef {object} AlphaMap
 * @property {[number, number]} size
 * @property {import('./zoom.js').Box} box The map has only this part of the texture.
 * @property {number} stride
 * @property {boolean} repeats
 * @property {boolean} isSmooth
 * @property {string} runs
 * @property {Uint8Array} [levels] The runs are unpacked on first use.
 */

/**
 * @typedef {object} TreeNode
 * @property {string} path
 * @property {string} [text]
 * @property {string[]} [images]
 * @property {boolean} [isInactive]
 * @property {boolean} [isTransparent]
 * @property {string} [whyBlank]
 */

/**
 * @typedef {object} Draw
 * @property {Shape[]} nodes A frame with very many nodes has only the first of each later draw.
 * @property {Fill} [fill] A draw into a render texture has none.
 * @property {number} nodeCount
 * @property {number} vertices
 * @property {string[]} reasons
 * @property {string[]} details
 * @property {string} role It is empty if it draws on the frame.
 * @property {number | null} texture It is an index into the textures.
 * @property {number[]} [images] It uses these parts of an atlas page.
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
 * @property {string} command This carries it out. It is empty if `fix` cannot.
 * @property {number} [pixelsChanged]
 * @property {number} [largestDifference]
 */

/**
 * @typedef {object} Frame
 * @property {string} scene
 * @property {number} frame
 * @property {string} engine
 * @property {string} [platform]
 * @property {[number, number]} size
 * @property {number} optimized
 * @property {number} [withoutDynamicAtlas] This is the count in a mini-game or an app, if no platform is set.
 * @property {number} stride
 * @property {Patch} start
 * @property {Draw[]} draws
 * @property {{first: number, period: number, times: number}[]} repeats
 * @property {Texture[]} textures
 * @property {(AlphaMap | null)[]} alphaMaps
 * @property {{after: number, box: import('./zoom.js').Box}[]} clears Each wipes out what the steps so far have painted.
 * @property {TreeNode[]} tree
 * @property {Advice[]} advice
 * @property {{path: string, reason: string}[]} skipped
 * @property {string[]} warnings
 * @property {{verdict: string, matches: boolean, url?: string} | null} recorded The engine drew this.
 * @property {{scene: string, drawCalls: number, changes: string[], edits: string[]} | null} against
 */

/** @type {Frame} */
export const data = JSON.parse(one('#data').textContent ?? '');

/**
 * This is a node in one draw. Step 0 is the cleared frame, and step n is the frame after n draws.
 * @typedef {Shape & {step: number, shape?: Path2D, corners?: Float32Array}} DrawnNode
 */

/**
 * A found node is one row of a list of nodes.
 * @typedef {object} FoundNode
 * @property {string} path
 * @property {number} [step] A node that is not drawn has none.
 * @property {string} [note] It says why the node is not drawn, or is not seen at a point.
 * @property {string} [detail] It has the text or the images that a search matched.
 * @property {() => DrawnNode[]} shapes
 */

/** @type {DrawnNode[][]} */
export const nodesOfDraws = data.draws.map((draw, index) => draw.nodes.map((node) => ({ ...node, step: index + 1 })));
export const drawnNodes = nodesOfDraws.flat();
