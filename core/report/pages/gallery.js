import { all, hasWords, isPlainKey, make, one, wordsIn } from './page.js';

const query = /** @type {HTMLInputElement} */ (one('#filter'));
const only = /** @type {HTMLSelectElement} */ (one('#only'));
const order = /** @type {HTMLSelectElement} */ (one('#order'));
const dialog = /** @type {HTMLDialogElement} */ (one('#large'));
const screens = all('.screen').map((card) => ({ card, words: `${card.dataset.name?.toLowerCase()} ${wordsIn(card)}` }));
const names = new Intl.Collator('en', { numeric: true });
/** The card that the dialog shows. */
let enlarged = screens[0].card;

function arrange() {
  const amount = (/** @type {HTMLElement} */ card) => Number(card.dataset[order.value]);
  screens.sort(
    ({ card: a }, { card: b }) =>
      (order.value === 'name' ? 0 : amount(b) - amount(a)) || names.compare(a.dataset.name ?? '', b.dataset.name ?? ''),
  );
  for (const { card } of screens) one('#screens').append(card);
}

function narrow() {
  for (const { card, words } of screens)
    card.hidden = !hasWords(words, query.value) || card.dataset[only.value] === '0';
  const count = screens.filter(({ card }) => !card.hidden).length;
  one('#shown').textContent = count < screens.length ? `${count} of ${screens.length} shown` : '';
}

/** @param {HTMLElement} card */
function enlarge(card) {
  enlarged = card;
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  one('h2', copy).replaceChildren(one('.name', copy));
  one('details', copy).setAttribute('open', '');
  one('#enlarged').replaceChildren(copy);
  if (!dialog.open) dialog.showModal();
}

/** @param {number} offset */
function enlargeNeighbour(offset) {
  const shown = screens.map(({ card }) => card).filter((card) => !card.hidden);
  enlarge(shown[(shown.indexOf(enlarged) + offset + shown.length) % shown.length]);
}

for (const { card } of screens) {
  const button = make('button', one('.name', card));
  button.onclick = () => enlarge(card);
  one('h2', card).append(button);
  // The dialog shows the details instead.
  one('summary', card).tabIndex = -1;
}

query.oninput = only.onchange = narrow;
order.onchange = arrange;
one('#previous').onclick = () => enlargeNeighbour(-1);
one('#next').onclick = () => enlargeNeighbour(1);
dialog.onclose = () => one('h2 button', enlarged).focus();
document.addEventListener('keydown', (event) => {
  const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (offset && dialog.open && isPlainKey(event)) enlargeNeighbour(offset);
});
// A browser may restore the fields when it goes back to the page.
addEventListener('pageshow', () => {
  arrange();
  narrow();
});
