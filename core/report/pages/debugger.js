import { data, nodesOfDraws } from './debugger_data.js';
import { DrawList, inspect, listNodes } from './debugger_draws.js';
import { showFindings } from './debugger_findings.js';
import { outline, paintUpTo } from './debugger_picture.js';
import { nodesAt } from './debugger_pointing.js';
import { findNodes } from './debugger_search.js';
import { clamp, counted, isPlainKey, make, one } from './page.js';
import { Zoom } from './zoom.js';

const lastStep = data.draws.length;
const slider = /** @type {HTMLInputElement} */ (one('#step'));
const highlight = /** @type {HTMLInputElement} */ (one('#highlight'));
const search = /** @type {HTMLInputElement} */ (one('#search'));
const stage = one('.stage');
const tip = one('#tip');
const zoom = new Zoom(one('#picture'));
const drawList = new DrawList(go);
let current = -1;
let addressTimer = 0;
let ownAddress = '';

function outlineCurrent() {
  outline('draw', highlight.checked ? (nodesOfDraws[current - 1] ?? []) : []);
}

/** @param {number} step */
function show(step) {
  if (step === current) return;
  current = step;
  slider.value = String(step);
  one('#position').textContent = `${step} / ${lastStep}`;
  drawList.select(step);
  inspect(step, go);
  paintUpTo(step);
  outlineCurrent();
}

/** @param {number} step */
function go(step) {
  show(clamp(step, 0, lastStep));
  // Browsers refuse many changes of the address in a row, as a held key would make.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => location.replace((ownAddress = `#draw=${current}`)), 100);
}

function followAddress() {
  const step = /^#draw=(\d+)$/.exec(location.hash)?.[1];
  // The page's own changes of the address come here too, and must not scroll it.
  if (step !== undefined && location.hash !== ownAddress) revealPicture();
  ownAddress = '';
  show(step === undefined ? lastStep : Math.min(Number(step), lastStep));
}

function revealPicture() {
  const { top, bottom } = stage.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) one('#picture').scrollIntoView();
}

/**
 * @param {string} title
 * @param {import('./debugger_data.js').FoundNode[]} nodes
 */
function showFound(title, nodes) {
  one('#found-title').textContent = title;
  listNodes(one('#found-nodes'), nodes, go);
}

search.oninput = () => {
  const isEmpty = search.value.trim() === '';
  const nodes = isEmpty ? [] : findNodes(search.value);
  const drawn = nodes.filter((node) => node.step !== undefined);
  const others = nodes.length - drawn.length;
  const title = counted(drawn.length, 'drawn node') + (others > 0 ? `, ${others} not drawn` : '');
  showFound(isEmpty ? 'or click on the picture' : title, nodes);
  outline(
    'node',
    drawn.flatMap((node) => node.shapes()),
  );
};

/** @param {import('./debugger_data.js').FoundNode[]} nodes */
function showTip(nodes) {
  const maxNamed = 4;
  const lines = nodes
    .slice(0, maxNamed)
    .map(({ step, path, note }) =>
      make(note ? 'div.unseen' : 'div', `draw ${step} ${path}${note ? ` (${note})` : ''}`),
    );
  if (nodes.length > maxNamed) lines.push(make('div.unseen', `and ${nodes.length - maxNamed} more`));
  if (nodes[0]?.note) lines.unshift(make('div', 'the background'));
  tip.replaceChildren(...lines);
  tip.hidden = nodes.length === 0;
  outline('node', nodes[0] && !nodes[0].note ? nodes[0].shapes() : []);
}

stage.addEventListener('pointermove', (event) => {
  showTip(event.buttons === 0 ? nodesAt(zoom.pointAt(event), current) : []);
  tip.classList.toggle('low', event.clientY - stage.getBoundingClientRect().top < stage.clientHeight / 2);
});

stage.addEventListener('pointerleave', () => showTip([]));

stage.addEventListener('click', (event) => {
  if (zoom.hasPanned) return;
  const point = zoom.pointAt(event);
  const nodes = nodesAt(point, current);
  if (zoom.level === 0) zoom.centre = point;
  search.value = '';
  showFound(`${counted(nodes.length, 'node')} at ${Math.floor(point.x)}, ${Math.floor(point.y)}`, nodes);
});

// Up, Down, Home and End scroll the page, so they step only inside the list.
document.addEventListener('keydown', (event) => {
  const isInList = event.target instanceof Element && event.target.closest('#draws');
  const listKeys = isInList ? { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: lastStep } : {};
  const step = new Map(Object.entries({ ArrowLeft: current - 1, ArrowRight: current + 1, ...listKeys })).get(event.key);
  if (step === undefined || !isPlainKey(event)) return;
  event.preventDefault();
  go(step);
});

slider.max = String(lastStep);
slider.oninput = () => go(Number(slider.value));
one('#previous').onclick = () => go(current - 1);
one('#next').onclick = () => go(current + 1);
one('#to-advice').onclick = () => one('#advice').focus();
highlight.onchange = outlineCurrent;
addEventListener('hashchange', followAddress);
showFindings();
followAddress();
