import { FilmPlayer } from './film.js';
import { all, clamp, hasWords, isPlainKey, make, one, wordsIn } from './page.js';
import { followDrag, styleNumber, Zoom } from './zoom.js';

/**
 * Adds the line between the two versions in the slider view.
 * @param {HTMLElement} viewer
 * @param {Zoom} zoom
 */
function addDivider(viewer, zoom) {
  const panes = one('.panes', viewer);
  const divider = Object.assign(make('div.divider'), { tabIndex: 0, role: 'slider', ariaLabel: 'Divider' });
  const moveTo = (/** @type {number} */ percent) => {
    divider.ariaValueNow = String(clamp(percent, 0, 100));
    viewer.style.setProperty('--split', `${divider.ariaValueNow}%`);
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    const box = panes.getBoundingClientRect();
    moveTo((100 * (event.clientX - box.left)) / box.width);
  };
  // A drag on a zoomed picture pans it, unless it starts on the divider.
  panes.addEventListener('pointerdown', (event) => {
    if (divider.hidden || event.button !== 0 || (zoom.level > 0 && event.target !== divider)) return;
    follow(event);
    followDrag(panes, event, follow);
  });
  divider.onkeydown = (event) => {
    const now = Number(divider.ariaValueNow);
    const percent = { ArrowLeft: now - 2, ArrowRight: now + 2, Home: 0, End: 100 }[event.key];
    if (percent === undefined || !isPlainKey(event)) return;
    event.preventDefault();
    moveTo(percent);
  };
  moveTo(50);
  return panes.appendChild(divider);
}

/**
 * Lets the rings, and the button that visits them, zoom to a change.
 * @param {HTMLElement} viewer
 * @param {Zoom} zoom
 */
function connectRings(viewer, zoom) {
  const boxes = all('figure:first-child .ring', viewer).map((ring) => {
    const box = ['--left', '--top', '--across', '--down'].map((name) => styleNumber(ring, name));
    return /** @type {import('./zoom.js').Box} */ (box);
  });
  if (boxes.length === 0) return;
  const [x, y, width, height] = boxes[0];
  zoom.centre = { x: x + width / 2, y: y + height / 2 };

  const button = one('.next-change', viewer);
  let current = -1;
  const goTo = (/** @type {number} */ index) => {
    current = index % boxes.length;
    button.textContent = `Change ${current + 1} of ${boxes.length}`;
    zoom.goTo(boxes[current]);
  };
  button.onclick = () => goTo(current + 1);
  all('.ring', viewer).forEach((ring, index) => ring.addEventListener('click', () => goTo(index)));
}

/** @param {HTMLElement} viewer */
function startViewer(viewer) {
  const zoom = new Zoom(viewer);
  connectRings(viewer, zoom);
  const divider = addDivider(viewer, zoom);
  const buttons = all('[data-view]', viewer);
  const show = (view = 'all') => {
    const shown = { all: ['expected', 'actual', 'difference'], slider: ['expected', 'actual'] }[view] ?? [view];
    for (const figure of all('figure', viewer)) figure.hidden = !shown.includes(figure.dataset.pane ?? '');
    for (const button of buttons) button.ariaPressed = String(button.dataset.view === view);
    viewer.classList.toggle('sliding', view === 'slider');
    divider.hidden = view !== 'slider';
  };
  for (const button of buttons) button.onclick = () => show(button.dataset.view);
  show();
}

const cases = /** @type {HTMLDetailsElement[]} */ (all('.case'));
const filter = /** @type {HTMLInputElement} */ (one('#filter'));
/** @type {string[] | undefined} */
let wordsOfCases;

filter.oninput = () => {
  wordsOfCases ??= cases.map(wordsIn);
  for (const [index, words] of wordsOfCases.entries()) cases[index].hidden = !hasWords(words, filter.value);
  for (const group of all('.group')) group.hidden = !group.querySelector('.case:not([hidden])');
  one('#shown').textContent = filter.value && `${cases.filter((each) => !each.hidden).length} of ${cases.length} shown`;
};

// It opens the failures and the changes, and only in a report with neither does it open the rest.
one('#open-all').onclick = () => {
  const shown = cases.filter((each) => !each.hidden);
  const notable = shown.filter((each) => each.closest('.notable'));
  const opens = one('#open-all').textContent === 'Open all';
  for (const each of opens && notable.length > 0 ? notable : shown) each.open = opens;
  one('#open-all').textContent = opens ? 'Close all' : 'Open all';
};

all('.viewer').forEach(startViewer);
for (const film of all('.film')) new FilmPlayer(film);
