'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { windows } = require('../../scripts/npm/package/paths.js');

/** Each path as Windows has it, and as the program sees it. */
const samePaths = [
  ['C:\\game\\assets\\main.fire', '/C:/game/assets/main.fire'],
  ['D:\\游戏 1\\é.png', '/D:/游戏 1/é.png'],
  ['C:\\', '/C:'],
  ['\\\\server\\share\\game', '/UNC/server/share/game'],
  ['..\\assets\\main.fire', '../assets/main.fire'],
  ['\\game', '/game'],
];

test('a path goes to the program and back', () => {
  for (const [host, program] of samePaths) {
    assert.equal(windows.toProgram(Buffer.from(host)).toString(), program);
    assert.equal(windows.toHost(Buffer.from(program)).toString(), host);
  }
});

test('the command line may spell a path in any way that Windows allows', () => {
  for (const [typed, seen] of [
    ['c:/game', '/C:/game'],
    ['.\\assets\\', './assets/'],
    ['\\\\?\\C:\\game', '/C:/game'],
    ['\\\\?\\UNC\\server\\share', '/UNC/server/share'],
    ['--html=C:\\out\\report.html', '--html=/C:/out/report.html'],
    ['-oD:\\a.png', '-o/D:/a.png'],
    ['NUL', '/dev/null'],
  ]) {
    assert.equal(windows.fromUser(typed), seen);
  }
});

test('what is no path stays as it is', () => {
  for (const word of ['test', '-', '--frames=0:10:2', '/Canvas/list', 'HEAD:assets', '/C:/game']) {
    assert.equal(windows.fromUser(word), word);
  }
  assert.equal(windows.fromEnvironment('a\\b'), 'a\\b');
  assert.equal(windows.toOtherProgram('HEAD:assets/main.fire'), 'HEAD:assets/main.fire');
});

test('absolute paths in the environment and for git are converted', () => {
  assert.equal(windows.fromEnvironment('D:\\a\\game'), '/D:/a/game');
  assert.equal(windows.toOtherProgram('/D:/a/game'), 'D:\\a\\game');
});
