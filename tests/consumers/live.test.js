// The real editor changes a curve, and the SDL game, which is running, shows it.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {createInterface} from 'node:readline';
import {test} from 'node:test';
import {build, fliptween, newFolder, openEditor, readPng, root, run} from './harness/index.js';

/** A red square, 8 px wide, which the one key of a curve holds at x = 10. */
const project = {
    format: 'fliptween', version: 2,
    stage: {width: 160, height: 160, origin: [0, 20], background: '#000000'},
    nodes: [{name: 'box', y: -10, shape: {kind: 'rectangle', size: [8, 8], color: '#ff0000'}}],
    animations: [{name: 'idle', duration: 1, loop: 'loop', tracks: [{node: 'box', property: 'x', curve: {keys: [{time: 0, value: 10}]}}]}],
    machines: [{name: 'body', states: [{name: 'idle'}]}],
};

function buildGame() {
    const [prefix, folder] = [newFolder(), newFolder()];
    run('cmake', '--install', build, '--prefix', prefix);
    run('cmake', '-S', path.join(root, 'resources/sdl-runner'), '-B', folder, '-GNinja', `-DCMAKE_PREFIX_PATH=${prefix}`);
    run('cmake', '--build', folder);
    return path.join(folder, 'runner');
}

test('an edit reaches the running game, and a broken file changes nothing', {timeout: 120_000}, async context => {
    const folder = newFolder();
    const [file, output, picture] = ['box.flip.json', 'export/box.json', 'last.png'].map(name => path.join(folder, name));
    fs.writeFileSync(file, JSON.stringify(project));
    fliptween('export', file, '--format=json', '-o', output);
    const game = spawn(buildGame(), [output, '30', picture], {env: {...process.env, SDL_VIDEODRIVER: 'dummy'}});
    const editor = openEditor(file);
    context.after(() => [game.kill(), editor.close()]);
    const lines = createInterface(game.stdout)[Symbol.asyncIterator]();
    const nextLine = async () => (await lines.next()).value;
    assert.equal(await nextLine(), 'body enters idle');

    // Live asks for an export, as the editor has made none yet. What it offers is the file that the game plays.
    await editor.answer('box.flip.json', 'keys F5', 'click Live');
    await editor.answer('| Export', 'keys Return');
    await editor.answer('box.flip.json', 'focus Curves', 'keys Ctrl+A', 'keys Return', 'type 50');
    const started = performance.now();
    await editor.answer('', 'keys Return');
    // Had the game started again, it would have entered its state again.
    assert.equal(await nextLine(), 'reloaded');
    context.diagnostic(`from the edit to the game: ${Math.round(performance.now() - started)} ms`);

    fs.writeFileSync(output, '{"format": "fliptween", "version": 2, "nodes": [');
    assert.match(String(await once(game.stderr, 'data')), /box\.json/);
    game.kill('SIGTERM');
    await once(game, 'exit');
    const {width, data} = readPng(picture);
    const zoom = width / project.stage.width;
    const redAt = (/** @type {number} */ x) => data[4 * (10 * zoom * width + x * zoom)];
    assert.deepEqual([10, 45, 47, 53, 55].map(redAt), [0, 0, 255, 255, 0]);
});
