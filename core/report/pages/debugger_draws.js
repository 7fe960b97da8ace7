// This module lists the draws, and tells all about one of them.
import { data, nodesOfDraws } from './debugger_data.js';
import { outlineWhileOn } from './debugger_picture.js';
import { counted, make, one } from './page.js';

/** @typedef {(step: number) => void} GoToStep */

/** @param {import('./debugger_data.js').Draw} draw */
function isIdle(draw) {
  return !draw.role && !(draw.changesPixels ?? draw.nodes.some((node) => node.outline));
}

export class DrawList {
  /**
   * There is one for each step.
   * @type {HTMLElement[]}
   */
  rows = [];
  current = 0;

  /** @param {GoToStep} go */
  constructor(go) {
    for (let step = 0; step <= data.draws.length; ++step) {
      const row = Object.assign(DrawList.rowFor(step), { tabIndex: -1, onclick: () => go(step) });
      outlineWhileOn(row, () => (step === this.current ? [] : (nodesOfDraws[step - 1] ?? [])));
      this.rows.push(row);
    }
    let next = 0;
    const fill = (/** @type {HTMLElement} */ parent, /** @type {number} */ end) => {
      for (; next < end; ++next) parent.append(this.rows[next]);
      return parent;
    };
    const list = one('#draws');
    for (const { first, period, times } of data.repeats) {
      const last = first + period * times;
      const idle = data.draws.slice(first + period, last).filter(isIdle).length;
      const title = `× ${times}, up to draw ${last}${idle > 0 ? ` (${idle} with no pixel)` : ''}`;
      fill(list, first + 1);
      const once = fill(make('div.repeat'), first + period + 1);
      once.append(fill(make('details', make('summary', title)), last + 1));
      list.append(once);
    }
    fill(list, this.rows.length);
  }

  /** @param {number} step */
  static rowFor(step) {
    const row = make('button.draw', make('span.index', String(step)));
    const draw = data.draws[step - 1];
    if (!draw) {
      row.append(make('span.what.faint', 'clear'));
      return row;
    }
    row.title = draw.nodes[0].path;
    row.append(
      make('span.what', row.title.split('/').slice(-2).join('/'), make('span.faint', ` ${draw.reasons.join(', ')}`)),
    );
    if (isIdle(draw)) row.append(make('span.badge.warned.idle', 'no pixel'));
    if (draw.role) row.append(make('span.badge.faint', draw.role.includes('clip') ? 'clip' : 'texture'));
    return row;
  }

  /** @param {number} step */
  select(step) {
    const list = one('#draws');
    const row = this.rows[step];
    const hadFocus = this.rows.some((each) => each === document.activeElement);
    Object.assign(this.rows[this.current], { tabIndex: -1, ariaCurrent: null });
    Object.assign(row, { tabIndex: 0, ariaCurrent: 'step' });
    this.current = step;
    if (hadFocus) row.closest('details')?.setAttribute('open', '');
    if (hadFocus) row.focus({ preventScroll: true });

    // A fold stays closed unless the keys move into it, and only the list scrolls, never the page.
    const fold = row.closest('details:not([open])');
    list.querySelector('.holds-current')?.classList.remove('holds-current');
    fold?.classList.add('holds-current');
    const shown = fold ? one('summary', fold) : row;
    list.scrollTop = Math.min(
      shown.offsetTop,
      Math.max(list.scrollTop, shown.offsetTop + shown.offsetHeight + 4 - list.clientHeight),
    );
  }
}

/**
 * @param {import('./debugger_data.js').FoundNode} node
 * @param {GoToStep} go
 */
function nodeRow({ path, step, note, detail, shapes }, go) {
  const row = make('button.node', make('code', path, detail ? make('span.detail', ` ${detail}`) : ''));
  if (note) row.append(make('span.note', note));
  if (step !== undefined) {
    row.append(make('span.faint', `draw ${step}`));
    row.onclick = () => go(step);
  }
  outlineWhileOn(row, shapes);
  return row;
}

/**
 * Lists nodes. Each lights up its own outline, and a click goes to its draw.
 * @param {HTMLElement} list
 * @param {import('./debugger_data.js').FoundNode[]} nodes
 * @param {GoToStep} go
 * @param {number} [absent] The page has no room for this many more.
 */
export function listNodes(list, nodes, go, absent = 0) {
  const rowsAtOnce = 500;
  const listFrom = (/** @type {number} */ first) => {
    const rows = nodes.slice(first, first + rowsAtOnce).map((node) => nodeRow(node, go));
    const left = nodes.length - first - rows.length;
    const more = make('button.more', `Show ${Math.min(left, rowsAtOnce)} more of ${left}`);
    more.onclick = () => {
      more.remove();
      listFrom(first + rowsAtOnce)[0].focus();
    };
    list.append(...rows, left > 0 ? more : absent > 0 ? make('p.faint', `and ${absent} more`) : '');
    return rows;
  };
  list.replaceChildren();
  listFrom(0);
  list.scrollTop = 0;
}

/**
 * @param {import('./debugger_data.js').Texture} texture
 * @param {number[]} used The draw uses these parts.
 */
function describeTexture({ name, size, bytes, parts, picture }, used) {
  const memory = bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  const shown = [make('p', make('code', name)), make('p.faint', `${size.join(' × ')}, ${memory}`)];
  if (!picture) return shown;
  const marker = Object.assign(make('i'), { hidden: true });
  shown.push(make('div.texture', Object.assign(make('img.checker'), { alt: name, src: picture.url }), marker));
  if (parts.length === 0) return shown;

  const rowFor = (/** @type {number} */ index) => {
    const { name: source, box } = parts[index];
    const row = make('button.node', make('code', source), make('span.faint', `${box[2]} × ${box[3]}`));
    row.onpointerenter = row.onfocus = () => {
      const [left, top, width, height] = box.map((value, axis) => `${(100 * value) / picture.box[2 + (axis % 2)]}%`);
      Object.assign(marker.style, { left, top, width, height });
      marker.hidden = false;
    };
    row.onpointerleave = row.onblur = () => (marker.hidden = true);
    return row;
  };
  const others = [...parts.keys()].filter((index) => !used.includes(index));
  shown.push(make('div.sources', ...used.map(rowFor)));
  if (others.length > 0)
    shown.push(
      make(
        'details',
        make('summary.faint', `${counted(others.length, 'other image')} on this page`),
        ...others.map(rowFor),
      ),
    );
  return shown;
}

/**
 * @param {number} step
 * @param {GoToStep} go
 */
export function inspect(step, go) {
  const draw = data.draws[step - 1];
  one('#draw-title').textContent = draw ? `Draw ${step}` : 'Before the first draw';
  one('#draw-details').hidden = !draw;
  if (!draw) {
    one('#facts').textContent = 'The frame is cleared.';
    return;
  }
  one('#facts').replaceChildren(
    `${counted(draw.nodeCount, 'node')}, ${draw.vertices} vertices. `,
    draw.role && `It ${draw.role}.`,
    isIdle(draw) ? make('span.warned', 'It changes no pixel.') : '',
  );
  const reasons = draw.details.length > 0 ? draw.details : ['It is the first draw.'];
  one('#reasons').replaceChildren(...reasons.map((reason) => make('li', reason)));
  one('#texture').replaceChildren(
    ...(draw.texture === null
      ? [make('p.faint', 'None')]
      : describeTexture(data.textures[draw.texture], draw.images ?? [])),
  );
  const nodes = nodesOfDraws[step - 1].map((node) => ({ path: node.path, step, shapes: () => [node] }));
  listNodes(one('#nodes'), nodes, go, draw.nodeCount - nodes.length);
}
