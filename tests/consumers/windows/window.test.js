// The archive's editor does the main job under Wine, worked by mouse and keys. It needs a display of 1600 × 1000.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {after, before, test} from 'node:test';
import {newFolder, root, run, sample} from '../harness/index.js';
import {onZ, runInWine, unpacked, wine} from './archive.js';

const screenshots = path.join(root, 'build/windows/screenshots');
const screenshot = (/** @type {string} */ name) => run('import', '-window', 'root', `${screenshots}/${name}.png`);
/** @param {string} words Of xdotool's. */
const act = words => run('xdotool', ...words.split(' '));

/**
 * Waits for a window and gives it the keyboard. Returns the words that move the mouse to a point in it.
 * @param {string} title A regular expression.
 */
function enter(title) {
    // A search also fails if any window closes meanwhile.
    const id = run('timeout', '60', 'sh', '-c', 'until xdotool search --onlyvisible --name "$0"; do sleep 0.5; done', title).trim();
    act(`sleep 2 windowactivate --sync ${id} sleep 1`);
    return (/** @type {number} */ x, /** @type {number} */ y) => `mousemove --window ${id} ${x} ${y} sleep 0.3`;
}

/**
 * Opens the editor as for the first time. It is killed when the test ends.
 * @param {import('node:test').TestContext} context
 * @param {string} file
 */
function startEditor(context, file) {
    runInWine(root, 'reg', 'delete', 'HKCU\\Software\\Fliptween', '/f');
    runInWine(root, 'cmd', '/c', 'rmdir /s /q %APPDATA%\\Fliptween %LOCALAPPDATA%\\Fliptween');
    const editor = spawn(wine, [path.join(unpacked, 'fliptween-editor.exe'), onZ(file)], {stdio: 'ignore'});
    const status = new Promise(resolve => editor.on('exit', resolve));
    context.after(() => editor.kill('SIGKILL') && status);
    return {status};
}

const manager = spawn('openbox', {stdio: 'ignore'});
before(() => fs.mkdirSync(screenshots, {recursive: true}));
after(() => manager.kill());

test('a sheet becomes a hop, which is saved and exported', {timeout: 300_000}, async context => {
    const folder = path.join(newFolder(), 'Мой арт');
    fs.cpSync(path.join(unpacked, 'examples/runner/runner.png'), `${folder}/runner.png`);
    const editor = startEditor(context, `${folder}/runner.png`);

    // The steps of the manual's first guide: a clip of frames 1 to 6, a y track, and a key that is dragged up.
    const at = enter('Untitled .runner.*Fliptween');
    act(`${at(875, 175)} mousedown 1 ${at(1000, 175)} ${at(1116, 175)} mouseup 1 sleep 0.5 key ctrl+l sleep 1 type run`);
    act(`key Return sleep 1 ${at(186, 542)} click 1 sleep 1`);
    screenshot('1-track');
    act(`key Down Down Return sleep 1 ${at(690, 680)} click --repeat 2 --delay 80 1 sleep 1`);
    act(`mousedown 1 ${at(690, 660)} ${at(690, 635)} mouseup 1 sleep 1`);
    screenshot('2-hop');

    act('key ctrl+s');
    enter('^Save Project$');
    act('key Return');
    enter('^runner.flip.json .* Fliptween$');
    act('key ctrl+e');
    enter('^Export$');
    act('sleep 3');
    screenshot('3-export');
    act('key Return');
    enter('^runner.flip.json .* Fliptween$');
    act('key F1');
    enter('manual .* Fliptween$');
    screenshot('4-manual');
    enter('^runner.flip.json .* Fliptween$');
    act('key ctrl+w');
    assert.equal(await editor.status, 0);

    // Linux plays both files.
    for (const file of ['runner.flip.json', 'export/runner.json']) {
        const [start, top] = sample(`${folder}/${file}`, 'run', [0, 0.301]).map(({nodes}) => nodes.runner);
        assert.deepEqual([start.frame, start.y, top.frame], ['runner_1', 0, 'runner_4']);
        assert.ok(top.y < -7, `the hop reaches ${top.y}`);
    }
    assert.ok(fs.existsSync(`${folder}/export/runner-frames.png`));
});

for (const name of ['fox', 'chest', 'hero']) {
    test(`the example ${name} plays, and closes`, {timeout: 200_000}, async context => {
        const editor = startEditor(context, path.join(unpacked, `examples/${name}/${name}.flip.json`));
        enter(`^${name}.flip.json .* Fliptween$`);
        act('sleep 2');
        screenshot(name);
        act('key ctrl+w');
        assert.equal(await editor.status, 0);
    });
}
