// Draws the rows below this node in passes, so that like parts of all rows batch. `quadshot fix` added it.
// It changes only the order of drawing, and does nothing in the editor, in a native build or without WebGL.
// The order is kept from frame to frame, and is worked out again only when the engine's walk meets other nodes.

/** @typedef {any} Internal The engine declares no types for its render flow. */
/** @typedef {{pass: number, children: Place[], rest?: Place}} Place A position in a row. `rest` follows its children. */
/**
 * A step is a node that the engine's walk came to. Its pass is -1 if it cannot wait.
 * @typedef {{node: Internal, parent: Internal, index: number, renderer: Internal, pass: number} & Due} Step
 * @typedef {{isDue: boolean, worldMatDirty: number, color: number}} Due The flow had these when it came to the node.
 */
/**
 * `steps` is the last walk, and `order` has the same steps by pass. `walked` and `drawn` count them in this frame.
 * @typedef {{steps: Step[], order: Step[], walked: number, drawn: number, hasChanged: boolean}} Walk
 * @typedef {{node: Internal, row: Place, passCount: number} & Walk} List
 */

/** @type {Map<Internal, List>} */
const lists = new Map();
/** @type {List | undefined} */
let drawing;
let isInstalled = false;

/**
 * @param {number[][]} starts The paths below this place at which a pass starts, in the order of the tree.
 * @param {number} pass
 * @returns {Place}
 */
function makePlace(starts, pass) {
  /** @type {Place} */
  const place = { pass, children: [] };
  while (starts.some((path) => path[0] >= place.children.length)) {
    const below = starts.filter((path) => path[0] === place.children.length).map((path) => path.slice(1));
    place.children.push(makePlace(below, below.length > 0 && below[0].length === 0 ? pass + 1 : pass));
    pass += below.length;
  }
  place.rest = { pass, children: [] };
  return place;
}

/** @param {Internal} node */
function rendererOf(node) {
  const renderer = node._renderComponent;
  return renderer && renderer.enabled ? renderer : null;
}

/**
 * Only sprites and labels can wait. Any other renderer, such as a Mask, is drawn in its turn with all below it.
 * @param {List} list
 * @param {Internal} node
 * @returns {Place | undefined}
 */
function placeOf(list, node) {
  const renderer = rendererOf(node);
  if (renderer && !(renderer instanceof cc.Sprite || renderer instanceof cc.Label)) return;
  if (node.parent === list.node) return list.row;
  const above = node.parent && placeOf(list, node.parent);
  return above && (above.children[node.getSiblingIndex()] || above.rest || above);
}

/**
 * Takes the next step of the last walk, or a new one if the tree has changed here.
 * @param {List} list
 * @param {Internal} node
 */
function stepTo(list, node) {
  const parent = node.parent;
  const renderer = rendererOf(node);
  let step = list.steps[list.walked];
  const isInPlace = step && step.node === node && step.parent === parent && parent.children[step.index] === node;
  if (!isInPlace || step.renderer !== renderer) {
    const place = placeOf(list, node);
    const pass = place ? place.pass : -1;
    step = { node, parent, index: node.getSiblingIndex(), renderer, pass, isDue: false, worldMatDirty: 0, color: 0 };
    list.steps.length = list.walked;
    list.steps.push(step);
    list.hasChanged = true;
  }
  list.walked++;
  if (step.pass < 0) flush(list);
  return step;
}

/** @param {List} list */
function sortWaitingSteps(list) {
  const waiting = list.steps.slice(list.drawn);
  list.order.length = list.drawn;
  for (let pass = -1; pass < list.passCount; pass++)
    for (const step of waiting) if (step.pass === pass) list.order.push(step);
}

/** @param {List} list */
function flush(list) {
  if (list.hasChanged) sortWaitingSteps(list);
  const batcher = cc.renderer._handle;
  const dirty = batcher.worldMatDirty;
  while (list.drawn < list.walked) {
    const step = list.order[list.drawn++];
    if (!step.isDue) continue;
    step.isDue = false;
    const { node, renderer } = step;
    const ownColor = node._color._val;
    // The flow has left the node, so the state that it had there is put back.
    batcher.worldMatDirty = step.worldMatDirty;
    node._color._val = step.color;
    renderer._checkBacth(batcher, node._cullingMask);
    renderer._assembler.fillBuffers(renderer, batcher);
    node._color._val = ownColor;
  }
  batcher.worldMatDirty = dirty;
}

/** @param {List} list */
function finish(list) {
  drawing = undefined;
  if (list.walked < list.steps.length) {
    list.steps.length = list.walked;
    list.hasChanged = true;
  }
  flush(list);
  list.walked = list.drawn = 0;
  list.hasChanged = false;
}

function install() {
  isInstalled = true;
  const flow = cc.RenderFlow.prototype;
  const { _children, _render, _postRender } = flow;
  flow._children = function (/** @type {Internal} */ node) {
    if (drawing && !(node._renderFlag & cc.RenderFlow.FLAG_RENDER)) stepTo(drawing, node);
    const list = !drawing && lists.get(node);
    if (!list) return _children.call(this, node);
    drawing = list;
    try {
      _children.call(this, node);
    } finally {
      if (drawing) finish(list);
    }
  };
  flow._render = function (/** @type {Internal} */ node) {
    const step = drawing && stepTo(drawing, node);
    if (!step || step.pass < 0 || !step.renderer) return _render.call(this, node);
    step.isDue = true;
    step.worldMatDirty = cc.renderer._handle.worldMatDirty;
    step.color = node._color._val;
    this._next._func(node);
  };
  // A Mask on the list's own node must end after the rows.
  flow._postRender = function (/** @type {Internal} */ node) {
    if (drawing && drawing.node === node) finish(drawing);
    _postRender.call(this, node);
  };
  // The flows that the engine has built so far hold the earlier steps.
  const { flows } = cc.RenderFlow;
  for (const flags of Object.keys(flows)) if (flags !== '0') flows[flags] = new cc.RenderFlow();
}

cc.Class({
  extends: cc.Component,

  properties: {
    passes: { default: '', tooltip: 'Where in a row each pass starts: "0 2.1" is child 0, then child 1 of child 2.' },
  },

  onEnable() {
    if (cc.sys.isNative || cc.game.renderType === cc.game.RENDER_TYPE_CANVAS) return;
    if (!isInstalled) install();
    const starts = (String(this.passes).match(/\d+(\.\d+)*/g) || []).map((path) => path.split('.').map(Number));
    const [node, row, passCount] = [this.node, makePlace(starts, 0), starts.length + 1];
    lists.set(node, { node, row, passCount, steps: [], order: [], walked: 0, drawn: 0, hasChanged: false });
  },

  onDisable() {
    lists.delete(this.node);
  },
});
