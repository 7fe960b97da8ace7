// Draws the nodes below this one in passes, so that like parts batch. `quadshot fix` added it.
// It changes only the order of drawing, and does nothing in the editor, in a native build or without WebGL.
// The order is kept from frame to frame, and is worked out again only when the engine's walk meets other nodes.

/** @typedef {any} Internal The engine declares no types for its render flow. */
/**
 * This is a position in a row. `rest` follows its children.
 * @typedef {{pass: number, children: Place[], rest?: Place}} Place
 */
/**
 * This is a node of a panel. One that only leads to parts has the pass IN_TURN.
 * @typedef {{pass: number, line: number}} Part
 */
/** @typedef {{node: Internal, parent: Internal, place: number, renderer: Internal}} Seen The walk came to this node. */
/**
 * All below a whole step waits with it. `saved` is what the flow had when it came to a step that is due.
 * @typedef {{isWhole: boolean, isDue: boolean, saved: number[]}} Due
 * @typedef {Seen & Part & Due & {index: number, row: Internal, texture: Internal, group: number}} Step
 */
/**
 * `steps` is the last walk, and `order` has the same steps by pass. `walked` and `drawn` count them in this frame.
 * @typedef {{steps: Step[], order: Step[], walked: number, drawn: number, hasChanged: boolean}} Walk
 * @typedef {{node: Internal, row: Place, rowNames: string, parts?: Map<Internal, Part>, byTexture: boolean} & Walk} List
 */

/** A step with this pass is drawn at once, after all that was waiting. */
const IN_TURN = Infinity;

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
 * A build lacks the classes of the modules that it leaves out.
 * @param {Internal} renderer
 * @param {Internal} kind
 */
function isA(renderer, kind) {
  return !!kind && renderer instanceof kind;
}

/**
 * @param {List} list
 * @param {Internal} node
 */
function isRow({ rowNames }, node) {
  return !rowNames || node.name.split(' copy')[0].replace(/[\d_ ,-]+$/, '') === rowNames;
}

/**
 * @param {List} list
 * @param {Internal} node
 * @returns {Place}
 */
function placeOf(list, node) {
  if (node.parent === list.node) return isRow(list, node) ? list.row : { pass: IN_TURN, children: [] };
  const above = placeOf(list, node.parent);
  return above.children[node.getSiblingIndex()] || above.rest || above;
}

/**
 * Each line has a pass and a path. In "name[2]", the number counts the earlier siblings of that name.
 * @param {Internal} panel
 * @param {string} text
 */
function findParts(panel, text) {
  /** @type {Map<Internal, Part>} */
  const parts = new Map();
  (text.match(/^\d+ .+/gm) || []).forEach((entry, line) => {
    let node = panel;
    for (const step of entry.slice(entry.indexOf(' ') + 1).split('/')) {
      const [, name, index] = /^(.*)\[(\d+)\]$/.exec(step) || ['', step, '0'];
      node = node && node.children.filter((/** @type {Internal} */ child) => child.name === name)[Number(index)];
      if (!parts.has(node)) parts.set(node, { pass: IN_TURN, line });
    }
    parts.set(node, { pass: parseInt(entry, 10), line });
  });
  return parts;
}

/**
 * A panel's node waits only if it is listed, and comes after those of all earlier lines.
 * @param {Map<Internal, Part>} parts
 * @param {Seen} seen
 * @param {number} line
 */
function partOf(parts, { node, renderer }, line) {
  const own = lists.get(node);
  const part = isA(renderer, cc.Mask) || !own || own.parts ? parts.get(node) : undefined;
  if (!renderer) return { pass: part ? 0 : IN_TURN, line };
  return part && part.pass !== IN_TURN && part.line >= line ? part : { pass: IN_TURN, line };
}

/**
 * Sprites and labels wait for their pass, and so does a Mask with all below it. All else is drawn in its turn.
 * @param {List} list
 * @param {Seen} seen
 * @param {Step | undefined} last
 * @returns {Step}
 */
function makeStep(list, seen, last) {
  const { node, parent, renderer } = seen;
  const isMask = isA(renderer, cc.Mask);
  const canWait = !renderer || isMask || isA(renderer, cc.Sprite) || isA(renderer, cc.Label);
  const part = list.parts
    ? partOf(list.parts, seen, last ? last.line : 0)
    : { pass: placeOf(list, node).pass, line: 0 };
  const pass = canWait ? part.pass : IN_TURN;
  const isWhole = pass === IN_TURN || isMask;
  const row = last && parent !== list.node ? last.row : node;
  const due = { isWhole, isDue: false, saved: [], texture: isWhole ? 'whole' : undefined, group: 0 };
  return Object.assign(due, seen, { pass, line: part.line, index: list.steps.length, row });
}

/**
 * Takes the next step of the last walk, or a new one if the tree has changed here.
 * @param {List} list
 * @param {Internal} node
 */
function stepTo(list, node) {
  const parent = node.parent;
  const renderer = node._renderComponent && node._renderComponent.enabled ? node._renderComponent : null;
  const step = list.steps[list.walked++];
  const isInPlace = step && step.node === node && step.parent === parent && parent.children[step.place] === node;
  if (isInPlace && step.renderer === renderer) return step;
  list.hasChanged = true;
  list.steps.length = list.walked - 1;
  list.steps.push(
    makeStep(list, { node, parent, place: node.getSiblingIndex(), renderer }, list.steps[list.walked - 2]),
  );
  return list.steps[list.walked - 1];
}

/**
 * The steps of one row in one pass stay together, in the group of the first one's texture.
 * @param {Step[]} steps
 */
function groupByTexture(steps) {
  const groupsOfPasses = new Map();
  let first = steps[0];
  for (const step of steps) {
    if (!first.texture || first.row !== step.row || first.pass !== step.pass) first = step;
    const groups = groupsOfPasses.get(step.pass) || new Map();
    step.group = groups.has(first.texture) ? groups.get(first.texture) : step.index;
    groupsOfPasses.set(step.pass, groups.set(first.texture, step.group));
  }
}

/** @param {List} list */
function sortWaitingSteps(list) {
  const waiting = list.steps.slice(list.drawn, list.walked);
  if (list.byTexture) groupByTexture(waiting);
  waiting.sort((a, b) => a.pass - b.pass || a.group - b.group || a.index - b.index);
  list.order.length = list.drawn;
  for (const step of waiting) list.order.push(step);
}

/**
 * The flow has left the node, so the state that it had there is put back for a while.
 * @param {Step} step
 */
function draw({ node, renderer, isWhole, saved }) {
  const batcher = cc.renderer._handle;
  const { worldMatDirty, parentOpacity, parentOpacityDirty } = batcher;
  const color = node._color._val;
  batcher.worldMatDirty = saved[0];
  batcher.parentOpacity = saved[1];
  batcher.parentOpacityDirty = saved[2];
  node._color._val = saved[3];
  if (isWhole) {
    cc.RenderFlow.visitRootNode(node);
  } else {
    renderer._checkBacth(batcher, node._cullingMask);
    renderer._assembler.fillBuffers(renderer, batcher);
  }
  batcher.worldMatDirty = worldMatDirty;
  batcher.parentOpacity = parentOpacity;
  batcher.parentOpacityDirty = parentOpacityDirty;
  node._color._val = color;
}

/** @param {List} list */
function flush(list) {
  drawing = undefined;
  if (list.hasChanged) sortWaitingSteps(list);
  while (list.drawn < list.walked) {
    const step = list.order[list.drawn++];
    if (step.isDue) draw(step);
    step.isDue = false;
  }
}

/** @param {List} list */
function finish(list) {
  if (list.walked < list.steps.length) {
    list.steps.length = list.walked;
    list.hasChanged = true;
  }
  flush(list);
  list.hasChanged = false;
}

/**
 * @param {List} list
 * @param {Step} step
 */
function hold(list, step) {
  const batcher = cc.renderer._handle;
  step.isDue = true;
  step.saved[0] = batcher.worldMatDirty;
  step.saved[1] = batcher.parentOpacity;
  step.saved[2] = batcher.parentOpacityDirty;
  step.saved[3] = step.node._color._val;
  if (step.pass === IN_TURN) flush(list);
  drawing = list;
  const material = list.byTexture && !step.isWhole && step.renderer._materials[0];
  const texture = material ? material.getProperty('texture') : step.texture;
  if (texture !== step.texture) list.hasChanged = true;
  step.texture = texture;
}

function install() {
  isInstalled = true;
  const flow = cc.RenderFlow.prototype;
  const { _children, _render, _postRender } = flow;
  flow._children = function (/** @type {Internal} */ node) {
    if (drawing) {
      const step = node._renderFlag & cc.RenderFlow.FLAG_RENDER ? undefined : stepTo(drawing, node);
      return step && step.isWhole ? hold(drawing, step) : _children.call(this, node);
    }
    const list = lists.get(node);
    if (!list) return _children.call(this, node);
    drawing = list;
    list.walked = list.drawn = 0;
    try {
      _children.call(this, node);
    } finally {
      if (drawing) finish(list);
    }
  };
  flow._render = function (/** @type {Internal} */ node) {
    const step = drawing && stepTo(drawing, node);
    if (!drawing || !step || !(step.renderer || step.isWhole)) return _render.call(this, node);
    hold(drawing, step);
    if (!step.isWhole) this._next._func(node);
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
    rowNames: { default: '', tooltip: 'If set, only children with this name, or with it and a number, are rows.' },
    parts: { default: '', multiline: true, tooltip: 'For a panel: the pass and the path of each part, in tree order.' },
  },

  onEnable() {
    if (cc.sys.isNative || cc.game.renderType === cc.game.RENDER_TYPE_CANVAS) return;
    if (!isInstalled) install();
    const starts = (String(this.passes).match(/\d+(\.\d+)*/g) || []).map((path) => path.split('.').map(Number));
    const [node, row, rowNames] = [this.node, makePlace(starts, 0), this.rowNames];
    const parts = this.parts ? findParts(node, this.parts) : undefined;
    const byTexture = !parts && /texture/.test(this.passes);
    lists.set(node, {
      node,
      row,
      rowNames,
      parts,
      byTexture,
      steps: [],
      order: [],
      walked: 0,
      drawn: 0,
      hasChanged: true,
    });
  },

  onDisable() {
    lists.delete(this.node);
  },
});
