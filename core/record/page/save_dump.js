// Saves the next frame as a dump, for `quadshot record --from`.
(() => {
  const page = /** @type {any} */ (globalThis);
  page.__quadshot.capture().then((/** @type {object} */ dump) => {
    page.quadshotDump = JSON.stringify(dump);
    console.log('quadshot: if no file is saved, run copy(quadshotDump) and paste the text into one.');
    // A mini-game has no documents to download with.
    if (typeof Blob === 'undefined' || !page.URL?.createObjectURL || !page.document?.createElement) return;
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([page.quadshotDump], { type: 'application/json' }));
    link.download = 'screen.dump.json';
    link.click?.();
  }, console.error);
})();
