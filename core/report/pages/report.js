import { FilmPlayer } from './film.js';
import { all, clamp, hasWords, isPlainKey, make, one, wordsIn } from './page.js';
import { followDrag, styleNumber, Zoom } from './zoom.js';

/**
 * @param {MouseEvent} press
 * @param {MouseEvent} later
 */
function isDrag(press, later) {
  return Math.hypot(later.clientX - press.clientX, later.clientY - press.clientY) > 4;
}

/**
 * Gives the index of the smallest ring at the pointer, or -1. The divider may lie over it.
 * @param {HTMLElement} viewer
 * @param {MouseEvent} event
 */
function ringAt(viewer, { clientX, clientY }) {
  const [ring] = document
    .elementsFromPoint(clientX, clientY)
    .filter((each) => each.matches('.ring') && viewer.contains(each))
    .sort((a, b) => a.clientWidth * a.clientHeight - b.clientWidth * b.clientHeight);
  return ring ? Number(ring.getAttribute('data-number')) - 1 : -1;
}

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
    // A click on a ring zooms, so there only a drag moves the divider.
    const isOnRing = ringAt(viewer, event) >= 0;
    if (!isOnRing) follow(event);
    followDrag(panes, event, (move) => {
      if (!isOnRing || isDrag(event, move)) follow(move);
    });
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
 * Lets the rings, and the buttons that stand for them, zoom to a change.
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
  const list = viewer.nextElementSibling;
  const rows = list?.matches('.drawn-there') ? all('ol > li', list) : [];
  let current = -1;
  const goTo = (/** @type {number} */ index) => {
    current = index % boxes.length;
    button.textContent = `Change ${current + 1} of ${boxes.length}`;
    rows.forEach((row, each) => (one('button', row).ariaPressed = String(each === current)));
    zoom.goTo(boxes[current]);
  };
  button.onclick = () => goTo(current + 1);
  for (const [index, row] of rows.entries()) {
    one('button', row).onclick = () => {
      goTo(index);
      zoom.stage.scrollIntoView({ block: 'nearest' });
    };
  }

  // A drag captures the pointer, so the click goes to the stage or the panes, and never to the ring.
  const panes = one('.panes', viewer);
  panes.onpointerdown = (press) => {
    panes.onclick = (click) => {
      const index = ringAt(viewer, click);
      if (index < 0 || isDrag(press, click)) return;
      const sheet = document.elementsFromPoint(click.clientX, click.clientY).find((each) => each.matches('.sheet'));
      const { level } = zoom;
      const point = zoom.pointAt(click, sheet);
      goTo(index);
      if (zoom.level > level) return;
      // The ring fills the view already, so the click zooms in on its own place.
      zoom.show(level, point);
      zoom.zoomIn();
    };
  };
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
