// Draws the nodes below this one in passes, so that like parts batch. `quadshot fix` added it.
// It changes only the order of drawing, and does nothing in the editor or in a native build.
// The order is kept from frame to frame, and is worked out again only when the engine's walk meets other nodes.
import { _decorator, Component, director, Label, Mask, Sprite, sys } from 'cc';

/** The engine declares no types for the inside of its batcher. */
type Internal = any; // eslint-disable-line @typescript-eslint/no-explicit-any
/** This is a position in a row. `rest` follows its children. */
type Place = { pass: number; children: Place[]; rest?: Place };
/** This is a node of a panel. One that only leads to parts has the pass IN_TURN. */
type Part = { pass: number; line: number };
/** This is a node that the engine's walk came to, and what it was like then. */
type Seen = { node: Internal; parent: Internal; renderer: Internal; isShown: boolean };
/** All below a whole step waits with it. `saved` is what a step that is due needs to be drawn. */
type Due = { isWhole: boolean; isDue: boolean; saved: Internal[] };
type Step = Seen & Part & Due & { index: number; row: Internal; texture: Internal; group: number };
/** `steps` is the last walk, and `order` has the same steps by pass. `walked` and `drawn` count them in this frame. */
type Walk = { steps: Step[]; order: Step[]; walked: number; drawn: number; hasChanged: boolean; lastRow?: Internal };
type List = { node: Internal; row: Place; rowNames: string; parts?: Map<Internal, Part>; byTexture: boolean } & Walk;

/** These are the stencil stages of a renderer that is the shape of a Mask. */
const ENTER_LEVEL = 2;
const ENTER_LEVEL_INVERTED = 6;
/** A step with this pass is drawn at once, after all that was waiting. */
const IN_TURN = Infinity;
const MASK = 'mask';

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

/** A build lacks the classes of the modules that it leaves out. */
function isA(renderer: Internal, kind: Internal): boolean {
  return !!kind && renderer instanceof kind;
}

function isRow({ rowNames }: List, node: Internal): boolean {
  return !rowNames || node.name.split(' copy')[0].replace(/[\d_ ,-]+$/, '') === rowNames;
}

function placeOf(list: List, node: Internal): Place {
  if (node.parent === list.node) return isRow(list, node) ? list.row : { pass: IN_TURN, children: [] };
  const above = placeOf(list, node.parent);
  return above.children[node.getSiblingIndex()] || above.rest || above;
}

/** Each line has a pass and a path. In "name[2]", the number counts the earlier siblings of that name. */
function findParts(panel: Internal, text: string): Map<Internal, Part> {
  const parts = new Map<Internal, Part>();
  (text.match(/^\d+ .+/gm) || []).forEach((entry, line) => {
    let node = panel;
    for (const step of entry.slice(entry.indexOf(' ') + 1).split('/')) {
      const [, name, index] = /^(.*)\[(\d+)\]$/.exec(step) || ['', step, '0'];
      node = node && node.children.filter((child: Internal) => child.name === name)[Number(index)];
      if (!parts.has(node)) parts.set(node, { pass: IN_TURN, line });
    }
    parts.set(node, { pass: parseInt(entry, 10), line });
  });
  return parts;
}

/** A panel's node waits only if it is listed, and comes after those of all earlier lines. */
function partOf(parts: Map<Internal, Part>, { node, renderer }: Seen, line: number): Part {
  const hasRows = lists.has(node) && !lists.get(node)?.parts;
  const part = renderer === MASK || !hasRows ? parts.get(node) : undefined;
  if (!renderer) return { pass: part ? 0 : IN_TURN, line };
  return part && part.pass !== IN_TURN && part.line >= line ? part : { pass: IN_TURN, line };
}

/** Sprites and labels wait for their pass, and so does a Mask with all below it. All else is drawn in its turn. */
function makeStep(list: List, seen: Seen, last?: Step): Step {
  const { node, parent, renderer, isShown } = seen;
  const canWait = !renderer || renderer === MASK || isA(renderer, Sprite) || isA(renderer, Label);
  const part = list.parts
    ? partOf(list.parts, seen, last ? last.line : 0)
    : { pass: placeOf(list, node).pass, line: 0 };
  const isInTurn = !canWait || part.pass === IN_TURN;
  const isWhole = isInTurn || renderer === MASK;
  const pass = isInTurn ? (isShown ? IN_TURN : 0) : part.pass;
  const row = last && parent !== list.node ? last.row : node;
  const due = { isWhole, isDue: false, saved: [], texture: isWhole ? 'whole' : undefined, group: 0 };
  return Object.assign(due, seen, { pass, line: part.line, index: list.steps.length, row });
}

/** Gives the node's renderer, if it is on. Any shape of a Mask counts as MASK. */
function rendererOf(node: Internal): Internal {
  const renderer = node._uiProps.uiComp;
  if (!renderer || !renderer.enabledInHierarchy) return null;
  const stage = renderer.stencilStage;
  return stage === ENTER_LEVEL || stage === ENTER_LEVEL_INVERTED || isA(renderer, Mask) ? MASK : renderer;
}

/** Takes the next step of the last walk, or a new one if the tree has changed here. */
function stepTo(list: List, node: Internal): Step {
  const parent = node.parent;
  const renderer = rendererOf(node);
  const isShown = node.activeInHierarchy && node._uiProps.localOpacity > 0 && (!!renderer || node.children.length > 0);
  const step = list.steps[list.walked++];
  const isInPlace = step && step.node === node && step.parent === parent;
  if (isInPlace && step.renderer === renderer && step.isShown === isShown) return step;
  list.hasChanged = true;
  list.steps.length = list.walked - 1;
  list.steps.push(makeStep(list, { node, parent, renderer, isShown }, list.steps[list.walked - 2]));
  return list.steps[list.walked - 1];
}

/** The steps of one row in one pass stay together, in the group of the first one's texture. */
function groupByTexture(steps: Step[]): void {
  const groupsOfPasses = new Map<number, Map<Internal, number>>();
  let first = steps[0];
  for (const step of steps) {
    if (!step.isShown) continue;
    if (!first.texture || first.row !== step.row || first.pass !== step.pass) first = step;
    const groups = groupsOfPasses.get(step.pass) || new Map<Internal, number>();
    step.group = groups.get(first.texture) ?? step.index;
    groupsOfPasses.set(step.pass, groups.set(first.texture, step.group));
  }
}

function sortWaitingSteps(list: List): void {
  const waiting = list.steps.slice(list.drawn, list.walked);
  if (list.byTexture) groupByTexture(waiting);
  waiting.sort((a, b) => a.pass - b.pass || a.group - b.group || a.index - b.index);
  list.order.length = list.drawn;
  for (const step of waiting) list.order.push(step);
}

function install(batcher: Internal): void {
  isInstalled = true;
  const { walk, commitComp } = batcher;
  let drawing: List | undefined;
  let step: Step | undefined;

  /** The walk hands the opacity of a node's parent down in these fields, which differ between versions. */
  function swapOpacity(saved: Internal[]): void {
    const { _pOpacity, _opacityDirty, _currOpacity } = batcher;
    batcher._pOpacity = saved[0];
    batcher._opacityDirty = saved[1];
    batcher._currOpacity = saved[2];
    saved[0] = _pOpacity;
    saved[1] = _opacityDirty;
    saved[2] = _currOpacity;
  }

  function flush(list: List): void {
    drawing = step = undefined;
    if (list.hasChanged) sortWaitingSteps(list);
    while (list.drawn < list.walked) {
      const next = list.order[list.drawn++];
      if (next.isDue && next.isWhole) {
        swapOpacity(next.saved);
        batcher.walk(next.node, next.saved[3]);
        swapOpacity(next.saved);
      } else if (next.isDue) {
        commitComp.apply(batcher, next.saved);
      }
      next.isDue = false;
    }
  }

  function finish(list: List): void {
    if (list.walked < list.steps.length) {
      list.steps.length = list.walked;
      list.hasChanged = true;
    }
    flush(list);
    list.hasChanged = false;
  }

  function walkInList(list: List, node: Internal, level: number): void {
    const own = (step = stepTo(list, node));
    if (own.isWhole) {
      own.isDue = true;
      own.saved[0] = batcher._pOpacity;
      own.saved[1] = batcher._opacityDirty;
      own.saved[2] = batcher._currOpacity;
      own.saved[3] = level;
      if (own.pass === IN_TURN) flush(list);
      drawing = list;
    } else {
      walk.call(batcher, node, level);
    }
    // A Mask on the list's own node ends right after the last row.
    if (node === list.lastRow) finish(list);
  }

  batcher.commitComp = (renderer: Internal, data: Internal, frame: Internal, assembler: Internal, node: Internal) => {
    if (!drawing || !step || step.isWhole) return commitComp.call(batcher, renderer, data, frame, assembler, node);
    // A script's own kind of sprite may commit more than once.
    if (step.isDue) step = stepTo(drawing, step.node);
    step.isDue = true;
    const { saved } = step;
    saved[0] = renderer;
    saved[1] = data;
    saved[2] = frame;
    saved[3] = assembler;
    saved[4] = node;
    const texture = drawing.byTexture && frame ? frame.getGFXTexture() : undefined;
    if (texture !== step.texture) drawing.hasChanged = true;
    step.texture = texture;
  };

  batcher.walk = (node: Internal, level: number) => {
    if (drawing) return walkInList(drawing, node, level);
    const list = node.children.length > 0 && lists.get(node);
    if (!list) return walk.call(batcher, node, level);
    drawing = list;
    list.walked = list.drawn = 0;
    list.lastRow = node.children[node.children.length - 1];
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

  @_decorator.property({ tooltip: 'If set, only children with this name, or with it and a number, are rows.' })
  rowNames = '';

  @_decorator.property({ multiline: true, tooltip: 'For a panel: the pass and the path of each part, in tree order.' })
  parts = '';

  onEnable(): void {
    const batcher: Internal = director.root?.batcher2D;
    if (sys.isNative || !batcher) return;
    if (!isInstalled) install(batcher);
    const starts = (this.passes.match(/\d+(\.\d+)*/g) || []).map((path) => path.split('.').map(Number));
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
  }

  onDisable(): void {
    lists.delete(this.node);
  }
}
