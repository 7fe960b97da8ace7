// Finds the Chrome, Edge or Chromium that the user has.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** @type {(platform: string, environment: NodeJS.ProcessEnv) => string[]} The best comes first. */
function candidates(platform, environment) {
  /** @type {(folders: (string | undefined)[], names: string[], join: typeof path.join) => string[]} */
  const each = (folders, names, join) =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  if (platform === 'win32') {
    const { LOCALAPPDATA, PROGRAMFILES } = environment;
    const names = [
      'Google/Chrome/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
      'Chromium/Application/chrome.exe',
    ];
    return each([LOCALAPPDATA, PROGRAMFILES, environment['PROGRAMFILES(X86)']], names, path.win32.join);
  }
  const commands = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];
  const onPath = each((environment.PATH ?? '').split(':'), commands, path.posix.join);
  if (platform !== 'darwin') return onPath;
  const folders = ['/Applications', environment.HOME && `${environment.HOME}/Applications`];
  const apps = ['Google Chrome', 'Microsoft Edge', 'Chromium'].map((app) => `${app}.app/Contents/MacOS/${app}`);
  return [...each(folders, apps, path.posix.join), ...onPath];
}

/** @param {string} file */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

const findBrowser = () => candidates(process.platform, process.env).find(isProgram);

module.exports = { findBrowser, isProgram };
