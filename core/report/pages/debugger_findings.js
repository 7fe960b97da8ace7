// This module shows what is known about the frame as a whole.
import { data } from './debugger_data.js';
import { nodesWithin, outlineWhileOn } from './debugger_picture.js';
import { all, counted, make, one } from './page.js';

/** @param {import('./debugger_data.js').Advice} advice */
function describeRisk({ risks, pixelsChanged, largestDifference = 0 }) {
  const notes = [
    risks.length > 0
      ? make('p.risk.warned', `The picture could change: ${risks.join('; ')}.`)
      : make('p.risk.good', 'The picture cannot change.'),
  ];
  if (pixelsChanged === 0) notes.push(make('p.risk.good', 'Verified: no pixel changes.'));
  if (pixelsChanged)
    notes.push(
      make(
        'p.risk.warned',
        `Verified: ${counted(pixelsChanged, 'pixel')} changed, by up to ${counted(largestDifference, 'level')}.`,
      ),
    );
  return notes;
}

/**
 * @param {import('./debugger_data.js').Advice} advice
 * @param {number} index
 */
function adviceCard(advice, index) {
  const card = make(
    'article.card.piece',
    make(
      'header',
      make('b', `${index + 1}. Saves ${advice.saving}`),
      make('span.faint', `${data.draws.length} → ${counted(advice.drawCalls, 'draw call')}`),
    ),
    ...advice.changes.map((change, step) => make('p', step > 0 ? make('b', 'and ') : '', change.text)),
    ...advice.caveats.map((caveat) => make('p.faint', `Note: ${caveat}.`)),
    ...describeRisk(advice),
  );
  // The texts name only the first few of many nodes and images.
  const paths = [...new Set(advice.changes.flatMap((change) => change.nodes))];
  const images = advice.changes.flatMap((change) => change.textures ?? []);
  for (const [noun, names] of Object.entries({ node: paths, image: images })) {
    if (names.length > 0)
      card.append(make('details', make('summary', counted(names.length, noun)), make('p', names.join('\n'))));
  }
  if (advice.command) card.append(make('div.command', make('code', advice.command), make('button.copy', 'Copy')));
  card.tabIndex = 0;
  outlineWhileOn(card, () => nodesWithin(paths));
  return card;
}

function showAdvice() {
  const pieces = data.advice.map((advice, index) => ({ ...advice, card: adviceCard(advice, index) }));
  const plan = pieces.filter((piece) => piece.inPlan).sort((a, b) => b.saving - a.saving);
  const others = pieces.filter((piece) => !piece.inPlan);
  one('#advice').append(...plan.map((piece) => piece.card));
  if (others.length > 0) one('#advice').append(make('h2', 'Other advice'), ...others.map((piece) => piece.card));
  const fewest = Math.min(...pieces.map((piece) => piece.drawCalls));
  one('#to-advice').textContent = `Advice: down to ${counted(fewest, 'draw call')} ↓`;
  one('#to-advice').hidden = pieces.length === 0;
  if (pieces.length === 0)
    one('#advice').append(make('div.card', make('p.faint', 'None of the changes that were tried saves a draw call.')));
}

/**
 * @param {string} selector
 * @param {string} title
 * @param {string[]} lines
 */
function showLines(selector, title, lines) {
  if (lines.length === 0) return;
  const list = make('ul.lines');
  for (const line of lines) list.append(make('li', line));
  one(selector).append(make('h2', title), Object.assign(make('div.card.scroll', list), { tabIndex: 0 }));
  one(selector).hidden = false;
}

/** @param {NonNullable<typeof data.recorded>} recorded */
function showRecorded({ verdict, matches, url }) {
  one('#recorded').hidden = false;
  Object.assign(one('#recorded p'), { textContent: verdict, className: matches ? 'good' : 'bad' });
  if (!url) return;
  const picture = () => Object.assign(make('img'), { src: url, alt: "The engine's picture" });
  one('#recorded .card').append(picture());
  // The engine's picture lies over ours, where it takes the same zoom.
  const overlay = Object.assign(picture(), { id: 'engine-picture', hidden: true, draggable: false });
  one('#frame').after(overlay);
  const box = /** @type {HTMLInputElement} */ (one('#overlay input'));
  box.onchange = () => (overlay.hidden = !box.checked);
  one('#overlay').hidden = false;
}

/** Warnings come before notes, and the scene goes without its folder, which the heading shows. */
function shortWarnings() {
  const folder = data.scene.slice(0, data.scene.lastIndexOf('/') + 1);
  const lines = data.warnings.map((line) => (line.startsWith(data.scene) ? line.slice(folder.length) : line));
  const isNote = (/** @type {string} */ line) => Number(line.includes(': note: '));
  return lines.sort((a, b) => isNote(a) - isNote(b));
}

export function showFindings() {
  one('#summary').textContent = [
    `${counted(data.draws.length, 'draw call')}, or ${data.optimized} with --batching optimized`,
    [data.engine, data.platform].filter(Boolean).join(' on '),
    data.withoutDynamicAtlas !== undefined && `${data.withoutDynamicAtlas} without the dynamic atlas`,
    `${data.size.join(' × ')}, frame ${data.frame}`,
    data.stride > 1 && `the picture moves on at every ${data.stride} draws`,
  ]
    .filter(Boolean)
    .join(' · ');

  if (data.recorded) showRecorded(data.recorded);
  showAdvice();

  if (data.against) {
    const { scene, drawCalls, changes, edits } = data.against;
    showLines('#against', `Since ${scene}: ${drawCalls} → ${counted(data.draws.length, 'draw call')}`, [
      ...(changes.length > 0 ? changes : ['No draw call differs.']),
      ...edits,
    ]);
  }
  showLines(
    '#skipped',
    `${counted(data.skipped.length, 'skipped node')}, not drawn or counted`,
    data.skipped.map(({ path, reason }) => `${path}: ${reason}`),
  );
  showLines('#warnings', `Warnings and notes (${data.warnings.length})`, shortWarnings());

  for (const row of all('#subtrees tr:has(code)')) {
    row.tabIndex = 0;
    outlineWhileOn(row, () => nodesWithin([one('code', row).textContent ?? '']));
  }
}
