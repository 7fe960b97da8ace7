// Draws the rows below this node in passes, so that like parts of all rows batch. `quadshot fix` added it.
// It changes only the order of drawing, and does nothing in the editor or in a native build.
// The order is kept from frame to frame, and is worked out again only when the engine's walk meets other nodes.
import { _decorator, Component, director, Label, Sprite, sys } from 'cc';

/** The engine declares no types for the inside of its batcher. */
type Internal = any; // eslint-disable-line @typescript-eslint/no-explicit-any
/** This is a position in a row. `rest` follows its children. */
type Place = { pass: number; children: Place[]; rest?: Place };
/** This is a node that the engine's walk came to. Its pass is -1 if it cannot wait, and `commit` is what waits. */
type Step = { node: Internal; parent: Internal; renderer: Internal; pass: number; isDue: boolean; commit: Internal[] };
/** `steps` is the last walk, and `order` has the same steps by pass. `walked` and `drawn` count them in this frame. */
type Walk = { steps: Step[]; order: Step[]; walked: number; drawn: number; hasChanged: boolean };
type List = { node: Internal; row: Place; passCount: number } & Walk;

/** These are the stencil stages of a renderer that is the shape of a Mask. */
const ENTER_LEVEL = 2;
const ENTER_LEVEL_INVERTED = 6;

const lists = new Map<Internal, List>();
let isInstalled = false;

/** `starts` has the paths below this place at which a pass starts, in the order of the tree. */
function makePlace(starts: number[][], pass: number): Place {
  const place: Place = { pass, children: [] };
  while (starts.some((path) => path[0] >= place.children.length)) {
    const below = starts.filter((path) => path[0] === place.children.length).map((path) => path.slice(1));
    place.children.push(makePlace(below, below.length > 0 && below[0].length === 0 ? pass + 1 : pass));
    pass += below.length;
  }
  place.rest = { pass, children: [] };
  return place;
}

/** Gives the node's renderer, if it is on. The shape of a Mask counts as another kind than a sprite. */
function rendererOf(node: Internal): Internal {
  const renderer = node._uiProps.uiComp;
  if (!renderer || !renderer.enabledInHierarchy) return null;
  return renderer.stencilStage === ENTER_LEVEL || renderer.stencilStage === ENTER_LEVEL_INVERTED ? 'mask' : renderer;
}

/** Only sprites and labels can wait. Any other renderer, or a Mask, is drawn in its turn with all below it. */
function placeOf(list: List, node: Internal): Place | undefined {
  const renderer = rendererOf(node);
  if (renderer && !(renderer instanceof Sprite || renderer instanceof Label)) return undefined;
  if (node.parent === list.node) return list.row;
  const above = node.parent && placeOf(list, node.parent);
  return above && (above.children[node.getSiblingIndex()] || above.rest || above);
}

/** Takes the next step of the last walk, or a new one if the tree has changed here. */
function stepTo(list: List, node: Internal): Step {
  const parent = node.parent;
  const renderer = rendererOf(node);
  const step = list.steps[list.walked++];
  if (step && step.node === node && step.parent === parent && step.renderer === renderer) return step;
  list.hasChanged = true;
  list.steps.length = list.walked - 1;
  list.steps.push({ node, parent, renderer, pass: placeOf(list, node)?.pass ?? -1, isDue: false, commit: [] });
  return list.steps[list.walked - 1];
}

function sortWaitingSteps(list: List): void {
  const waiting = list.steps.slice(list.drawn);
  list.order.length = list.drawn;
  for (let pass = -1; pass < list.passCount; pass++)
    for (const step of waiting) if (step.pass === pass) list.order.push(step);
}

function install(batcher: Internal): void {
  isInstalled = true;
  const { walk, commitComp } = batcher;
  let drawing: List | undefined;
  let lastRow: Internal;
  let step: Step | undefined;

  function flush(list: List): void {
    if (list.hasChanged) sortWaitingSteps(list);
    while (list.drawn < list.walked) {
      const next = list.order[list.drawn++];
      if (next.isDue) commitComp.apply(batcher, next.commit);
      next.isDue = false;
    }
  }

  function finish(list: List): void {
    drawing = lastRow = step = undefined;
    if (list.walked < list.steps.length) {
      list.steps.length = list.walked;
      list.hasChanged = true;
    }
    flush(list);
    list.walked = list.drawn = 0;
    list.hasChanged = false;
  }

  batcher.commitComp = (renderer: Internal, data: Internal, frame: Internal, assembler: Internal, node: Internal) => {
    if (!drawing || !step || step.pass < 0) return commitComp.call(batcher, renderer, data, frame, assembler, node);
    // A script's own kind of sprite may commit more than once.
    if (step.isDue) step = stepTo(drawing, step.node);
    step.isDue = true;
    const { commit } = step;
    commit[0] = renderer;
    commit[1] = data;
    commit[2] = frame;
    commit[3] = assembler;
    commit[4] = node;
  };

  batcher.walk = (node: Internal, level: number) => {
    if (drawing) {
      step = stepTo(drawing, node);
      if (step.pass < 0) flush(drawing);
      walk.call(batcher, node, level);
      // A Mask on the list's own node ends right after the last row.
      if (node === lastRow) finish(drawing);
      return;
    }
    const list = node.children.length > 0 && lists.get(node);
    if (!list) return walk.call(batcher, node, level);
    drawing = list;
    lastRow = node.children[node.children.length - 1];
    try {
      walk.call(batcher, node, level);
    } finally {
      if (drawing) finish(list);
    }
  };
}

@_decorator.ccclass('QuadshotLayers')
export class QuadshotLayers extends Component {
  @_decorator.property({ tooltip: 'Where in a row each pass starts: "0 2.1" is child 0, then child 1 of child 2.' })
  passes = '';

  onEnable(): void {
    const batcher: Internal = director.root?.batcher2D;
    if (sys.isNative || !batcher) return;
    if (!isInstalled) install(batcher);
    const starts = (this.passes.match(/\d+(\.\d+)*/g) || []).map((path) => path.split('.').map(Number));
    const [node, row, passCount] = [this.node, makePlace(starts, 0), starts.length + 1];
    lists.set(node, { node, row, passCount, steps: [], order: [], walked: 0, drawn: 0, hasChanged: false });
  }

  onDisable(): void {
    lists.delete(this.node);
  }
}
