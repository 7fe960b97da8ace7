// This module finds nodes by their paths, texts and images, whether they are drawn or not.
import { data, drawnNodes } from './debugger_data.js';
import { nodesWithin } from './debugger_picture.js';
import { hasWords } from './page.js';

/** @typedef {import('./debugger_data.js').FoundNode & {contents: string[]}} Entry */

const treeNodes = new Map(data.tree.map((node) => [node.path, node]));
const skipReasons = new Map(data.skipped.map(({ path, reason }) => [path, reason]));

/** @param {string} path */
function whyNotDrawn(path) {
  if (skipReasons.has(path)) return `skipped: ${skipReasons.get(path)}`;
  const node = treeNodes.get(path);
  if (node?.isInactive) return 'inactive';
  const above = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1))
    above.push(treeNodes.get(path.slice(0, end)));
  const inactive = above.find((each) => each?.isInactive);
  if (inactive) return `inside ${inactive.path}, which is inactive`;
  if (node?.whyBlank) return node.whyBlank;
  if (node?.isTransparent) return 'its opacity is 0';
  const transparent = above.find((each) => each?.isTransparent);
  if (transparent) return `inside ${transparent.path}, whose opacity is 0`;
  return 'no camera sees it, or it has nothing to show in this frame';
}

/**
 * @param {string} path
 * @param {import('./debugger_data.js').Texture} [texture] It stands in for a node that names no image and no text.
 */
function contentsOf(path, texture) {
  const { text, images = [] } = treeNodes.get(path) ?? {};
  const contents = text ? [`“${text}”`, ...images] : images;
  return contents.length === 0 && texture?.parts.length === 0 ? [texture.name] : contents;
}

/** @returns {Entry[]} */
function listEntries() {
  const drawn = drawnNodes.map((node) => {
    const { texture } = data.draws[node.step - 1];
    const contents = contentsOf(node.path, texture === null ? undefined : data.textures[texture]);
    return { path: node.path, step: node.step, contents, shapes: () => [node] };
  });
  const others = new Set([...skipReasons.keys(), ...treeNodes.keys()]);
  for (const { path } of drawn) if (!skipReasons.has(path)) others.delete(path);
  // In a frame with very many nodes, one that is missing from the draws may be drawn all the same.
  const areAllListed = data.draws.every((draw) => draw.nodes.length >= draw.nodeCount);
  const describe = (/** @type {string} */ path) => {
    const why = whyNotDrawn(path);
    const note = areAllListed || !why.startsWith('no camera') ? why : 'the page has no room for its draw';
    return { path, note, contents: contentsOf(path), shapes: () => nodesWithin([path]) };
  };
  return [...drawn, ...[...others].map(describe)];
}

/** @type {Entry[] | undefined} */
let searchEntries;

/**
 * A node whose own name, text or image matches comes before one that only lies below a match.
 * @param {string} query
 * @returns {import('./debugger_data.js').FoundNode[]}
 */
export function findNodes(query) {
  const matches = (/** @type {string[]} */ ...texts) => hasWords(texts.join('\n').toLowerCase(), query);
  /** @type {import('./debugger_data.js').FoundNode[][]} */
  const [byName, byContents, byPath] = [[], [], []];
  for (const entry of (searchEntries ??= listEntries())) {
    const name = entry.path.slice(entry.path.lastIndexOf('/'));
    if (matches(name)) byName.push(entry);
    else if (matches(entry.path)) (matches(...entry.contents) ? byContents : byPath).push(entry);
    else if (matches(entry.path, ...entry.contents)) byContents.push({ ...entry, detail: entry.contents.join(' ') });
  }
  return [...byName, ...byContents, ...byPath];
}
