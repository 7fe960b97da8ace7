// What all pages share. Each import must stay on one line, as html_page.cpp joins the modules by dropping those lines.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function one(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {string} tag It may be followed by its classes: "span.badge.warned".
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const made = document.createElement(name);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/**
 * Whether a key is the page's to use. With a modifier it is the browser's, and in a field it is the field's.
 * @param {KeyboardEvent} event
 */
export function isPlainKey(event) {
  const isInField = event.target instanceof Element && event.target.matches('input:not([type=checkbox]), select');
  return !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented || isInField);
}

/**
 * Whether a text, in lower case, has each word of a query.
 * @param {string} text
 * @param {string} query
 */
export function hasWords(text, query) {
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/**
 * An element's text in lower case, with a space between its parts.
 * @param {Element} element
 */
export function wordsIn(element) {
  const parts = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (!texts.currentNode.parentElement?.closest('.needs-script, dt, th, figcaption'))
      parts.push(texts.currentNode.nodeValue);
  }
  return parts.join(' ').toLowerCase();
}

/** @param {HTMLElement} button */
async function copyCommand(button) {
  const code = one('code', button.parentElement ?? document);
  // It stays selected, for a browser that refuses the clipboard.
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? '');
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), 2000);
}

document.documentElement.classList.add('scripted');
document.title = `${one('h1').textContent} · ${one('.brand').textContent}`;
document.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLElement && target.matches('.copy')) copyCommand(target);
});
