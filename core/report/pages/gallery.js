import { all, hasWords, isPlainKey, make, one, wordsIn } from './page.js';

const query = /** @type {HTMLInputElement} */ (one('#filter'));
const only = /** @type {HTMLSelectElement} */ (one('#only'));
const order = /** @type {HTMLSelectElement} */ (one('#order'));
const dialog = /** @type {HTMLDialogElement} */ (one('#large'));
const screens = all('.screen').map(describeScreen);
const names = new Intl.Collator('en', { numeric: true });
const groupsOfAll = ['Recordings', 'Other screens'];
const groupsOfMatches = ['By name', 'By folder', 'By a warning or a subtree'];
/** The dialog shows this card. */
let enlarged = screens[0].card;

/**
 * Nearly every screen has the same notes, so only their names and what they quote tell screens apart.
 * @param {string} line
 */
function withoutProseOfNote(line) {
  return line.includes(': note: ') ? (line.match(/"[^"]*"|\[[a-z-]+\]$/g) ?? []).join(' ') : line;
}

/**
 * Each of its `texts` is what the filter searches for one of the groups of matches.
 * @param {HTMLElement} card
 */
function describeScreen(card) {
  const paths = `${card.dataset.name} ${card.dataset.otherName ?? ''}`.toLowerCase();
  const findings = all('.lines li, .subtrees code', card).map(wordsIn).map(withoutProseOfNote).join(' ');
  return { card, group: 0, texts: [wordsIn(one('h2', card)), paths, `${paths} ${findings}`] };
}

function arrange() {
  const isFiltered = query.value.trim() !== '';
  for (const screen of screens) {
    const { card, texts } = screen;
    screen.group = isFiltered
      ? texts.findIndex((text) => hasWords(text, query.value))
      : 1 - Number(card.dataset.recording);
    card.hidden = screen.group < 0 || card.dataset[only.value] === '0';
  }
  const most = (/** @type {HTMLElement} */ a, /** @type {HTMLElement} */ b, /** @type {string} */ key) =>
    key === 'name' ? 0 : Number(b.dataset[key]) - Number(a.dataset[key]);
  screens.sort(
    ({ card: a, group: first }, { card: b, group: second }) =>
      first - second ||
      most(a, b, 'recording') ||
      most(a, b, order.value) ||
      names.compare(a.dataset.name ?? '', b.dataset.name ?? ''),
  );

  const shown = screens.filter(({ card }) => !card.hidden);
  const groups = new Set(shown.map(({ group }) => group));
  // One group needs no heading, unless it has to say why cards with other names match.
  if (groups.size === 1 && !(isFiltered && groups.has(2))) groups.clear();
  for (const heading of all('.heading')) heading.remove();
  const list = one('#screens');
  for (const { card, group } of screens) {
    if (groups.delete(group)) list.append(make('h2.heading', (isFiltered ? groupsOfMatches : groupsOfAll)[group]));
    list.append(card);
  }
  one('#shown').textContent = shown.length < screens.length ? `${shown.length} of ${screens.length} shown` : '';
}

/** @param {HTMLElement} card */
function addressOf(card) {
  return `#${new URLSearchParams({ screen: card.dataset.name ?? '' })}`;
}

/** @param {HTMLElement} card */
function showInDialog(card) {
  enlarged = card;
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  copy.hidden = false;
  one('h2 button', copy).replaceWith(one('.name', copy));
  one('details', copy).setAttribute('open', '');
  one('#enlarged').replaceChildren(copy);
  if (!dialog.open) dialog.showModal();
}

/**
 * The dialog is one step of the browser's history, however many screens it has shown.
 * @param {HTMLElement} card
 */
function enlarge(card) {
  if (dialog.open) history.replaceState(history.state, '', addressOf(card));
  else history.pushState('dialog', '', addressOf(card));
  showInDialog(card);
}

function followAddress() {
  const named = screens.find(({ card }) => addressOf(card) === location.hash);
  if (named) showInDialog(named.card);
  else dialog.close();
}

function leaveDialog() {
  if (dialog.open) return;
  if (history.state === 'dialog') history.back();
  // Someone who came by a link to the screen has no earlier step on this page.
  else if (location.hash) history.replaceState(null, '', '#');
  one('h2 button', enlarged).focus();
}

/** @param {MouseEvent} event */
function isOutsideDialog({ target, clientX, clientY }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

/** @param {number} offset */
function enlargeNeighbour(offset) {
  const shown = screens.map(({ card }) => card).filter((card) => !card.hidden);
  enlarge(shown[(shown.indexOf(enlarged) + offset + shown.length) % shown.length]);
}

for (const { card } of screens) {
  const button = make('button', one('.name', card));
  button.onclick = () => enlarge(card);
  one('h2', card).prepend(button);
  // The dialog shows the details instead.
  one('summary', card).tabIndex = -1;
}

query.oninput = only.onchange = order.onchange = arrange;
one('#previous').onclick = () => enlargeNeighbour(-1);
one('#next').onclick = () => enlargeNeighbour(1);
dialog.onclose = leaveDialog;
// A drag that selects text may end outside, so the press must have begun there too.
dialog.onpointerdown = (/** @type {PointerEvent} */ press) => {
  dialog.onclick = (click) => {
    if (isOutsideDialog(press) && isOutsideDialog(click)) dialog.close();
  };
};
// The focus goes to the card that was shown last, and the page must stay there.
history.scrollRestoration = 'manual';
addEventListener('popstate', followAddress);
document.addEventListener('keydown', (event) => {
  const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (offset && dialog.open && isPlainKey(event)) enlargeNeighbour(offset);
});
// A browser may restore the fields when it goes back to the page.
addEventListener('pageshow', () => {
  arrange();
  followAddress();
});
