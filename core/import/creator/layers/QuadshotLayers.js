// Draws the rows below this node in passes, so that like parts of all rows batch. `quadshot fix` added it.
// It changes only the order of drawing, and does nothing in the editor, in a native build or without WebGL.

/** @typedef {any} Internal The engine declares no types for its render flow. */
/** @typedef {{pass: number, children: Place[], rest?: Place}} Place A position in a row. `rest` follows its children. */
/** @typedef {{node: Internal, row: Place, queues: Internal[][]}} List */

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

/**
 * Only sprites and labels can wait. Any other renderer, such as a Mask, is drawn in its turn with all below it.
 * @param {List} list
 * @param {Internal} node
 * @returns {Place | undefined}
 */
function placeOf(list, node) {
  const renderer = node._renderComponent;
  if (renderer && renderer.enabled && !(renderer instanceof cc.Sprite || renderer instanceof cc.Label)) return;
  if (node.parent === list.node) return list.row;
  const above = node.parent && placeOf(list, node.parent);
  return above && (above.children[node.getSiblingIndex()] || above.rest || above);
}

/** @param {List} list */
function flush(list) {
  const batcher = cc.renderer._handle;
  const dirty = batcher.worldMatDirty;
  for (const queue of list.queues) {
    for (let i = 0; i < queue.length; i += 3) {
      const renderer = queue[i];
      const color = renderer.node._color;
      const ownColor = color._val;
      // The flow has left the node, so the state that it had there is put back.
      batcher.worldMatDirty = queue[i + 1];
      color._val = queue[i + 2];
      renderer._checkBacth(batcher, renderer.node._cullingMask);
      renderer._assembler.fillBuffers(renderer, batcher);
      color._val = ownColor;
    }
    queue.length = 0;
  }
  batcher.worldMatDirty = dirty;
}

function install() {
  isInstalled = true;
  const flow = cc.RenderFlow.prototype;
  const { _children, _render, _postRender } = flow;
  flow._children = function (/** @type {Internal} */ node) {
    const list = !drawing && lists.get(node);
    if (!list) return _children.call(this, node);
    drawing = list;
    try {
      _children.call(this, node);
    } finally {
      drawing = undefined;
      flush(list);
    }
  };
  flow._render = function (/** @type {Internal} */ node) {
    if (!drawing) return _render.call(this, node);
    const place = placeOf(drawing, node);
    if (!place) {
      flush(drawing);
      return _render.call(this, node);
    }
    drawing.queues[place.pass].push(node._renderComponent, cc.renderer._handle.worldMatDirty, node._color._val);
    this._next._func(node);
  };
  // A Mask on the list's own node must end after the rows.
  flow._postRender = function (/** @type {Internal} */ node) {
    if (drawing && drawing.node === node) flush(drawing);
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
    const queues = Array.from({ length: starts.length + 1 }, () => []);
    lists.set(this.node, { node: this.node, row: makePlace(starts, 0), queues });
  },

  onDisable() {
    lists.delete(this.node);
  },
});
