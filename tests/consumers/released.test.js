// Builds and plays the games of tests/released, which were written for the first release and never change.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {addressOf, build, exportProject, hostPage, newFolder, root, run, useBrowser} from './harness/index.js';

const games = path.join(root, 'tests/released/1/games');
const project = path.join(games, 'project.json');

describe('the C++ game, built against the installed package', () => {
    const folder = newFolder();
    before(() => {
        const prefix = newFolder();
        run('cmake', '--install', build, '--prefix', prefix);
        run('cmake', '-S', `${games}/cpp`, '-B', folder, '-GNinja', `-DCMAKE_PREFIX_PATH=${prefix}`);
        run('cmake', '--build', folder);
    });
    test('plays the released export', () => assert.equal(run(`${folder}/game`, `${games}/exported/json/hero.json`), 'passed\n'));
    test('plays a fresh export', () => assert.equal(run(`${folder}/game`, exportProject(project, 'json', 'hero.json').file), 'passed\n'));
});

describe('the JavaScript game', () => {
    const open = useBrowser();
    const fresh = exportProject(project, 'javascript', 'hero.json').folder;
    fs.cpSync(exportProject(project, 'atlas', 'atlas.json').folder, fresh, {recursive: true});
    const exported = {released: `${games}/exported/web`, fresh};

    // A game that has moved the player in among its sources goes on exporting for the released one.
    for (const [player, data] of /** @type {const} */ ([['fresh', 'released'], ['fresh', 'fresh'], ['released', 'fresh']])) {
        test(`plays the ${data} export with the ${player} player`, async () => {
            const site = newFolder();
            fs.cpSync(exported[data], site, {recursive: true, filter: file => !file.endsWith('.js')});
            fs.cpSync(exported[player], site, {recursive: true, filter: file => !/\.(json|png)$/.test(file)});
            fs.copyFileSync(`${games}/js/game.js`, `${site}/game.js`);
            const page = await open(hostPage(site));
            assert.equal(await page.evaluate(async address => (await import(address)).playAll(), addressOf(`${site}/game.js`)), 'passed');
        });
    }
});
