// This module gives what a browser's key events say for each name of a key.
'use strict';

/** @type {Record<string, number>} */
const namedKeys = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

/**
 * @param {string} name It is one that core/record/routes.cpp accepts.
 * @returns {{key: string, code: string, windowsVirtualKeyCode: number, text?: string}}
 */
function keyEvent(name) {
  if (name === 'Space' || name === ' ') return { key: ' ', code: 'Space', windowsVirtualKeyCode: 32, text: ' ' };
  if (name in namedKeys) {
    const code = /^(Shift|Control|Alt)$/.test(name) ? `${name}Left` : name;
    return { key: name, code, windowsVirtualKeyCode: namedKeys[name], text: name === 'Enter' ? '\r' : undefined };
  }
  const key = name.length === 1 ? name : name.slice(-1).toLowerCase();
  const capital = key.toUpperCase();
  const code = (/\d/.test(key) ? 'Digit' : 'Key') + capital;
  return { key, code, windowsVirtualKeyCode: capital.charCodeAt(0), text: key };
}

module.exports = { keyEvent };
