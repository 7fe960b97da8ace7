// Serves a build's folder on loopback. Without the network it is also the browser's proxy for every address, and passes
// nothing on. That holds for workers and for the browser itself, which no script in the page could promise.
'use strict';

const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');

/** The port changes from run to run, so the game is given an address that has none. */
const gameHost = 'game.localhost';

/** @type {Record<string, string>} */
const contentTypes = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.mp3': 'audio/mpeg',
  '.mp4': 'video/mp4',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
};

class GameServer {
  #root;
  #server = http.createServer((request, response) => this.#answer(request, response));
  address = `http://${gameHost}/index.html`;
  /**
   * The game asked for these, and the folder does not have them.
   * @type {Set<string>}
   */
  missingFiles = new Set();

  /** @param {string} folder */
  constructor(folder) {
    this.#root = path.join(fs.realpathSync(folder), path.sep);
  }

  /**
   * @param {boolean} hasNetwork
   * @returns {Promise<string[]>} These flags lead a browser here.
   */
  async start(hasNetwork) {
    await new Promise((resolve, reject) => this.#server.on('error', reject).listen(0, '127.0.0.1', () => resolve(0)));
    const { port } = /** @type {import('node:net').AddressInfo} */ (this.#server.address());
    if (hasNetwork) return [`--host-resolver-rules=MAP ${gameHost} 127.0.0.1:${port}`];
    // The proxy has a name, so that the rules can refuse every other host, and 127.0.0.1 with them.
    return [
      '--proxy-server=http://proxy.localhost',
      '--proxy-bypass-list=<-loopback>',
      `--host-resolver-rules=MAP proxy.localhost 127.0.0.1:${port}, MAP * ~NOTFOUND`,
      '--disable-quic',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    ];
  }

  /**
   * The name comes from an address. It gives nothing if it is no file, or leads out of the folder.
   * @param {string} name
   */
  #fileAt(name) {
    try {
      const wanted = decodeURIComponent(name.endsWith('/') ? `${name}index.html` : name);
      const file = fs.realpathSync(path.join(this.#root, wanted));
      return file.startsWith(this.#root) && fs.statSync(file).isFile() ? file : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * Node itself closes the connection of a CONNECT, which is how https and WebSocket come.
   * @type {(request: http.IncomingMessage, response: http.ServerResponse) => void}
   */
  #answer(request, response) {
    const name = request.url?.replace(`http://${gameHost}/`, '/').replace(/\?.*/s, '');
    if (request.headers.host !== gameHost || !name?.startsWith('/')) return void request.socket.destroy();
    // A service worker would answer in our place, and at times of its own.
    const file = request.headers['service-worker'] ? undefined : this.#fileAt(name);
    if (!file) {
      if (name !== '/favicon.ico') this.missingFiles.add(name.slice(1));
      return void response.writeHead(404).end();
    }
    response.writeHead(200, {
      'Content-Type': contentTypes[path.extname(file).toLowerCase()] ?? 'application/octet-stream',
      'Content-Length': fs.statSync(file).size,
      'Cache-Control': 'max-age=86400',
    });
    const bytes = fs.createReadStream(file).on('error', () => response.destroy());
    bytes.pipe(response).on('close', () => bytes.destroy());
  }
}

module.exports = { GameServer };
