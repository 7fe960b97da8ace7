import { data, drawnNodes, nodesOfDraws } from './debugger_data.js';
import { DrawList, inspect, listNodes } from './debugger_draws.js';
import { showFindings } from './debugger_findings.js';
import { nodesAt, outline, paintUpTo } from './debugger_picture.js';
import { clamp, counted, hasWords, isPlainKey, make, one } from './page.js';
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
  addressTimer = setTimeout(() => location.replace(`#draw=${current}`), 100);
}

function followAddress() {
  const step = /^#draw=(\d+)$/.exec(location.hash)?.[1];
  show(step === undefined ? lastStep : Math.min(Number(step), lastStep));
}

/**
 * @param {string} title
 * @param {import('./debugger_data.js').DrawnNode[]} nodes
 */
function showFound(title, nodes) {
  one('#found-title').textContent = title;
  listNodes(one('#found-nodes'), nodes, go);
}

search.oninput = () => {
  const fits = (/** @type {{path: string}} */ node) => hasWords(node.path.toLowerCase(), search.value);
  const isEmpty = search.value.trim() === '';
  const nodes = isEmpty ? [] : drawnNodes.filter(fits);
  const skipped = isEmpty ? 0 : data.skipped.filter(fits).length;
  const title = counted(nodes.length, 'drawn node') + (skipped > 0 ? `, ${skipped} skipped` : '');
  showFound(isEmpty ? 'or click on the picture' : title, nodes);
  outline('node', nodes);
};

stage.addEventListener('pointermove', (event) => {
  const maxNamed = 4;
  const nodes = event.buttons === 0 ? nodesAt(zoom.pointAt(event)) : [];
  const lines = nodes.slice(0, maxNamed).map((node) => `draw ${node.step} ${node.path}`);
  if (nodes.length > maxNamed) lines.push(`and ${nodes.length - maxNamed} more`);
  tip.replaceChildren(...lines.map((line) => make('div', line)));
  tip.hidden = nodes.length === 0;
  tip.classList.toggle('low', event.clientY - stage.getBoundingClientRect().top < stage.clientHeight / 2);
  outline('node', nodes.slice(0, 1));
});

stage.addEventListener('pointerleave', () => {
  tip.hidden = true;
  outline('node', []);
});

stage.addEventListener('click', (event) => {
  if (zoom.hasPanned) return;
  const point = zoom.pointAt(event);
  const nodes = nodesAt(point);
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
highlight.onchange = outlineCurrent;
addEventListener('hashchange', followAddress);
showFindings();
followAddress();
