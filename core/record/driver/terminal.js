// This module does all of the driver's printing, with a line of progress below the text.
'use strict';

/** A log cannot rewrite a line, so there progress is a new line now and then. */
const logIntervalMs = 20_000;

let isProgressShown = false;
let lastOutputAt = Date.now();

/**
 * Puts a game's text on one line, with nothing left in it that a terminal or a CI log would act on.
 * @param {string} text
 */
function printable(text) {
  return text.replace(/\p{Cc}|(?<=##(vso)?)\[|(?<=^\s*):(?=:)/gu, (character) =>
    character === '\n' ? '\\n' : `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** @param {string} text */
function shortened(text) {
  const longest = 200;
  return text.length > longest ? `${text.slice(0, longest)}...` : text;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(items: Iterable<string>, most?: number) => string} */
function listed(items, most = 3) {
  const all = [...items];
  return all.slice(0, most).map(shortened).join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}

function clearProgress() {
  if (isProgressShown) process.stderr.write('\r\x1b[K');
  isProgressShown = false;
}

/** @type {(stream: NodeJS.WriteStream, bytes: string | Buffer) => void} */
function write(stream, bytes) {
  clearProgress();
  lastOutputAt = Date.now();
  stream.write(bytes);
}

/** @param {string} line */
const say = (line) => write(process.stdout, `${printable(line)}\n`);

/** @type {(severity: 'note' | 'warning' | 'error', message: string) => void} */
const report = (severity, message) => write(process.stderr, `quadshot: ${severity}: ${printable(message)}\n`);

/** @param {string} text */
function showProgress(text) {
  if (process.stderr.isTTY && process.env.TERM !== 'dumb') {
    // A character may be two columns wide, and a line that wraps cannot be cleared.
    let columns = 0;
    const room = (process.stderr.columns || 80) - 1;
    const fitting = [...printable(text)].filter((character) => (columns += character > '\u10ff' ? 2 : 1) <= room);
    process.stderr.write(`\r\x1b[K${fitting.join('')}`);
    isProgressShown = true;
  } else if (Date.now() - lastOutputAt > logIntervalMs) {
    write(process.stderr, `${printable(text)}\n`);
  }
}

module.exports = { clearProgress, counted, listed, report, say, shortened, showProgress, write };
