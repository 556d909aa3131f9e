// The Godot platformer, set up as the manual says and played with the keys; and the manual's scripts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';

import {AddonGame} from './addon/game.js';
import {codeBlocks, differingShare, exportProject, fliptween, fox, newFolder, program, readPng, root, run} from './harness/index.js';

const page = 'docs/export/godot-addon.md';

describe('the Godot platformer', () => {
    const folder = newFolder();
    const examples = codeBlocks(page, 'gdscript');
    /** @type {Record<string, {at: number[], states: string[], score: number}> & {looks: unknown[][]}} */
    let found;
    let printed = '';

    before(() => {
        fs.symlinkSync(path.join(root, 'resources'), path.join(folder, 'resources'));
        run('sh', '-ec', `cd "$1"; PATH="$2:$PATH"\n${codeBlocks(page, 'sh')[0]}`, 'sh', folder, path.dirname(program));
        assert.ok(fs.existsSync(path.join(folder, 'game/addons/fliptween/plugin.gd')));
        const game = new AddonGame(path.join(folder, 'game')).install();
        // A copy, as the Export dialog makes of a project that lies elsewhere.
        fliptween('export', fox.file, '--format=json', '-o', game.fileOf('fox/fox.flip.json'));
        game.import();
        examples.forEach((code, index) => game.write(`manual${index}.gd`, code));
        const original = exportProject(game.fileOf('hero/hero.flip.json'), 'baked', 'hero.json', {fitted: true}).file;
        found = game.ask('platformer.gd', {folder, original, examples: examples.length}, {draws: true});
        printed = game.printed;
    });

    test('it runs up to the step', () => assert.deepEqual(found.ran, {at: [145, 150], states: ['move', 'idle'], score: 0}));

    test('it jumps onto it', () => {
        assert.deepEqual(found.jumped.states.slice(0, 2), ['jump', 'fall']);
        assert.deepEqual([found.jumped.at[1], found.jumped.states.at(-1)], [122, 'idle']);
    });

    test('its blade pops a balloon', () => assert.deepEqual(found.struck, {at: found.jumped.at, states: ['attack1', 'idle'], score: 1}));

    test('thorns hurt it', () => assert.equal(found.pricked.states.at(-1), 'hurt'));

    test('it takes a live edit where it stands', () => {
        assert.deepEqual(found.looks, [['idle', true, 1], ['idle', true, 2]]);
        assert.deepEqual(found.after, {...found.before, states: []});
    });

    test('it is seen to move', () => {
        assert.ok(differingShare(readPng(path.join(folder, 'jump.png')), readPng(path.join(folder, 'strike.png'))) > 0.005);
    });

    test('the manual\'s scripts do as they say', () => {
        assert.deepEqual(printed.split(/^example \d+\n/m).slice(1).map(text => text.trim().split('\n')), [
            ['state idle', 'state attack1', 'hit of hero', 'cut Post', 'combo of ', 'state idle'],
            ['wave in arctic'],
            ['(7.0, -13.0)'],
            ['(100.0, 50.0)']]);
    });
});
