// Draws the rows below this node in passes, so that like parts of all rows batch. `quadshot fix` added it.
// It changes only the order of drawing, and does nothing in the editor or in a native build.
import { _decorator, Component, director, Label, Sprite, sys } from 'cc';

/** The engine declares no types for the inside of its batcher. */
type Internal = any;
/** A position in a row. `rest` follows its children. */
type Place = { pass: number; children: Place[]; rest?: Place };
type List = { node: Internal; row: Place; queues: Internal[][] };

/** The stencil stages of a renderer that is the shape of a Mask. */
const ENTER_LEVEL = 2;
const ENTER_LEVEL_INVERTED = 6;

const lists = new Map<Internal, List>();
let drawing: List | undefined;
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

/** Only sprites and labels can wait. Any other renderer, or a Mask, is drawn in its turn with all below it. */
function placeOf(list: List, node: Internal): Place | undefined {
  const renderer = node._uiProps.uiComp;
  if (renderer && renderer.enabled) {
    const isMask = renderer.stencilStage === ENTER_LEVEL || renderer.stencilStage === ENTER_LEVEL_INVERTED;
    if (isMask || !(renderer instanceof Sprite || renderer instanceof Label)) return undefined;
  }
  if (node.parent === list.node) return list.row;
  const above = node.parent && placeOf(list, node.parent);
  return above && (above.children[node.getSiblingIndex()] || above.rest || above);
}

function install(batcher: Internal): void {
  isInstalled = true;
  const { walk, commitComp } = batcher;
  let place: Place | undefined;

  function flush(list: List): void {
    for (const queue of list.queues) {
      for (let i = 0; i < queue.length; i += 5)
        commitComp.call(batcher, queue[i], queue[i + 1], queue[i + 2], queue[i + 3], queue[i + 4]);
      queue.length = 0;
    }
  }

  batcher.commitComp = (renderer: Internal, data: Internal, frame: Internal, assembler: Internal, node: Internal) => {
    if (drawing && place) drawing.queues[place.pass].push(renderer, data, frame, assembler, node);
    else commitComp.call(batcher, renderer, data, frame, assembler, node);
  };

  batcher.walk = (node: Internal, level: number) => {
    const list = drawing || lists.get(node.parent);
    if (!list) return walk.call(batcher, node, level);
    const isRow = !drawing;
    drawing = list;
    try {
      place = placeOf(list, node);
      if (!place && node.activeInHierarchy) flush(list);
      walk.call(batcher, node, level);
    } finally {
      if (isRow) drawing = undefined;
    }
    // A Mask on the list's own node ends right after the last row.
    if (isRow && node === list.node.children[list.node.children.length - 1]) flush(list);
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
    const queues = Array.from({ length: starts.length + 1 }, () => []);
    lists.set(this.node, { node: this.node, row: makePlace(starts, 0), queues });
  }

  onDisable(): void {
    lists.delete(this.node);
  }
}
