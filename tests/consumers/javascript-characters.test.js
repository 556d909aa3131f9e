// Whole characters through each adapter in Chromium: states, skins, chases, effects, sounds and reloading.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {
    addressOf, chest, codeBlocks, differingShare, effects, exportProject, fliptween, Gauge, hostPage, loadProject, logged, newFolder,
    positionLimit, readPng, referencePictures, root, runtimeRows, timesOf, useBrowser, writePng,
} from './harness/index.js';

/** @import {Call} from './harness/cases.js' */
/** @import {Project} from './harness/projects.js' */

const fighter = loadProject(path.join(root, 'tests/consumers/projects/fighter.flip.json'));
const art = readPng(path.join(path.dirname(fighter.file), 'art.png'));

/**
 * A copy of a project that draws on art.png, with art of its own.
 * @param {Project} project
 * @param {(json: any) => unknown} change
 * @param {typeof art} [picture]
 */
function changed(project, change, picture = art) {
    const file = path.join(newFolder(), path.basename(project.file));
    const json = structuredClone(project.json);
    change(json);
    fs.writeFileSync(file, JSON.stringify(json));
    writePng(path.join(path.dirname(file), 'art.png'), picture);
    return loadProject(file);
}

/** @type {(pixels: string, like: {width: number, height: number}) => typeof art} */
const pictureOf = (pixels, {width, height}) => ({width, height, data: Buffer.from(pixels, 'base64')});
/** @type {(picture: typeof art) => typeof art} So that the colour of a faint pixel counts for little. */
const premultiplied = ({data, ...size}) => ({...size, data: Uint8Array.from(data, (level, at) => at % 4 === 3 ? level : level * data[at | 3] / 255)});
/** @type {(picture: typeof art) => typeof art} */
const overBlack = picture => ({...picture, data: premultiplied(picture).data.map((level, at) => at % 4 === 3 ? 255 : level)});

// A flash is judged with its alpha. Light is not: it keeps its art's alpha, where the stage gives it that of its brightest channel.
const clearCases = [false, true].map(hasLight => {
    const project = changed(effects, json => {
        delete json.stage.background;
        json.nodes.forEach((/** @type {{blend?: string}} */ node) => hasLight || delete node.blend);
    });
    return {project, pictures: referencePictures(project, effects.json.animations[0]).slice(0, 14), judged: hasLight ? overBlack : premultiplied};
});
// Red and green change places, in the art and in its colour key.
const repainted = changed(fighter, json => {
    json.sheets[0].colorKey = '#00ffff';
    json.nodes.unshift({name: 'sign', x: 30, y: -50, frame: 'stand', scale: 2, flash: 0.5});
    json.animations[1].tracks[1].gain = -9;
}, {...art, data: Uint8Array.from(art.data, (_, at) => art.data[at % 4 < 2 ? at ^ 1 : at])});

describe('a whole character', () => {
    const open = useBrowser();
    const {folder} = exportProject(fighter.file, 'javascript', 'player.json');

    for (const [engine, version] of /** @type {const} */ ([['pixi'], ['phaser', 4], ['phaser', 3], ['canvas']])) {
        const title = `${engine}${version ?? ''}`;
        const position = new Gauge(`${title}, a whole character: position, px`, positionLimit);
        const pixels = new Gauge(`${title}, on a clear canvas and after a reload: pixels that differ, %`, 0.5);

        /**
         * @param {Project} project
         * @param {string} [name]
         */
        const start = async (project, name = 'hero #1.json') => {
            const {file} = exportProject(project.file, 'javascript', name, {fitted: true});
            const page = await open(hostPage(folder, '', version));
            await page.mouse.click(1, 1); // Browsers play sounds only after that.
            const game = await page.evaluateHandle(async given => {
                /** @type {typeof import('./pages/engines.js')} */
                const {engines, pixelsOf} = await import(given.address);
                return {pixelsOf, ...await (await engines[given.engine](given.folder))(given.url, given.stage)};
            }, {address: '/consumers/pages/engines.js', engine, folder: addressOf(folder), url: addressOf(file), stage: project.json.stage});
            return {page, game, file};
        };

        test(`plays states, skins and chases in ${title}, and goes on through reloads`, async () => {
            const {game, file} = await start(fighter);
            /** @type {Call[]} */
            const script = [];
            /** @param {Call[]} calls The last is a step. */
            const play = async (...calls) => {
                script.push(...calls);
                const shown = await game.evaluate(({player, step, show}, given) => {
                    for (const call of given) {
                        if (call.do === 'input')
                            player.setInput(call.name, call.value);
                        else if (call.do === 'skin')
                            player.setSkin(call.name);
                        else if (call.do === 'moveTo')
                            player.moveTo(call.node, call);
                        else if (call.do === 'step')
                            step(call.seconds);
                    }
                    const {nodes, backToFront} = player.pose();
                    const arts = backToFront.flatMap(index => nodes[index].art ?? []);
                    return {state: player.state('body'), drawn: show(true), toNodes: arts.map(({toNode}) => toNode)};
                }, calls);
                const row = runtimeRows({name: title, file: fighter.file, calls: script}).at(-1) ?? assert.fail();
                assert.deepEqual([shown.state, shown.drawn.length], [row.states.body, row.drawn.length]);
                row.drawn.forEach(({node}, item) => {
                    const [[a, b, c, d, e, f], [g, h, i, j, k, l], own] = [row.nodes[node].world, shown.toNodes[item], shown.drawn[item].matrix];
                    for (const [u, v] of [[0, 0], [12, 0], [0, 12]]) {
                        const [x, y] = [g * u + i * v + k, h * u + j * v + l];
                        position.check(Math.hypot(own[0] * u + own[2] * v + own[4] - (a * x + c * y + e + 64), own[1] * u + own[3] * v + own[5] - (b * x + d * y + f + 72)), node);
                    }
                });
                return row;
            };
            const reload = () => game.evaluate(running => running.reload().then(() => 'reloaded', String));
            const textureCount = () => game.evaluate(running => running.textureCount());

            const ownDepth = await game.evaluateHandle(({addOwn}) => addOwn?.(1));
            const {mirrored, drawn} = await play({do: 'input', name: 'vx', value: -60}, {do: 'skin', name: 'low', on: true},
                {do: 'moveTo', node: 'pet', x: 20, y: -9}, {do: 'step', seconds: 0.37});
            assert.deepEqual([mirrored, drawn[0].node], [true, 'arm']);

            fliptween('export', repainted.file, '--format=javascript', `--output=${file}`);
            assert.equal(await reload(), 'reloaded');
            await play({do: 'reload', file: repainted.file}, {do: 'step', seconds: 0.03});
            assert.equal(await ownDepth.evaluate(depth => depth?.()), engine === 'canvas' ? undefined : 1);
            const kept = await textureCount();

            const [text, image] = [fs.readFileSync(file, 'utf8'), file.replace('.json', '-frames.png')];
            fs.writeFileSync(file, text.slice(0, 500));
            assert.match(await reload(), /Fliptween: .*hero%20%231\.json is not JSON/);
            fs.writeFileSync(file, text.replace('"when": "aims"', '"when": "aimz"'));
            assert.match(await reload(), /no input named "aimz"/);
            fs.writeFileSync(file, text);
            const png = fs.readFileSync(image);
            fs.writeFileSync(image, 'not a picture');
            await game.evaluate(() => void (console.error = console.warn)); // Phaser logs it too.
            assert.match(await reload(), /Fliptween: .*-frames\.png.* (cannot be|was not) loaded/);
            await play({do: 'step', seconds: 0.11});

            fs.writeFileSync(image, png);
            assert.deepEqual([await reload(), await textureCount()], ['reloaded', kept]);
            const [before, after] = [fighter, repainted].map(project => referencePictures(project, project.json.animations[0])[0]);
            await game.evaluate(({player}) => player.moveTo('pet', {x: -30, y: -4}));
            const shown = pictureOf(await game.evaluate(({player, step, show, pixelsOf, canvas}) => {
                player.moveTo('pet', {x: -29.9999, y: -4}); // To the right, as its art looks.
                step(9);
                player.stopMachines();
                player.clearSkins();
                player.play('idle', {fade: 0});
                show(true);
                return pixelsOf(canvas);
            }), after);
            pixels.check(100 * differingShare(shown, after, {levels: 8, reach: 1}), 'the new art');
            assert.ok(100 * differingShare(shown, before, {levels: 8, reach: 1}) > 2);
        });

        test(`flashes and adds light over a clear canvas in ${title}`, async () => {
            for (const {project, pictures, judged} of clearCases) {
                const {game, page} = await start(project);
                const shown = await game.evaluate(({player, show, pixelsOf, canvas}, times) => times.map(time => {
                    player.play('hit', {fade: 0, start: time});
                    show(true);
                    return pixelsOf(canvas);
                }), timesOf(effects.json.animations[0]).slice(0, pictures.length));
                pictures.forEach((expected, index) => pixels.check(
                    100 * differingShare(judged(pictureOf(shown[index], expected)), judged(expected), {levels: 8, reach: 1}), `picture ${index}`));
                await page.close();
            }
        });

        test(`plays sounds at their events in ${title}, and new ones after a reload`, async () => {
            const {page, game, file} = await start(chest, 'a #1.json');
            await page.mouse.click(1, 1);
            const heardIn = (/** @type {number[]} */ ...steps) => game.evaluate(async ({player, step, show}, all) => {
                /** @type {string[]} */
                const heard = [];
                const {prototype} = AudioBufferSourceNode;
                const original = prototype.start;
                // A context starts a little after the click, and Phaser notices on its next frame.
                await new Promise(resolve => setTimeout(resolve, 300));
                show(true);
                prototype.start = function (...args) {
                    heard.push(String(this.buffer?.duration.toFixed(1)));
                    original.apply(this, args);
                };
                player.play('open', {fade: 0});
                const lists = all.map(seconds => (step(seconds), heard.splice(0)));
                prototype.start = original;
                return lists;
            }, steps);
            // The thud is at 0.4 s and lasts 0.3 s. The coins are at 0.55 s and last 0.9 s.
            assert.deepEqual(await heardIn(0.39, 0.02, 0.13, 0.02), [[], ['0.3'], [], ['0.9']]);
            const [thud, coins] = ['thud', 'coins'].map(name => fs.readdirSync(path.dirname(file)).find(each => each.includes(name)) ?? assert.fail(name));
            fs.copyFileSync(path.join(path.dirname(file), coins), path.join(path.dirname(file), thud));
            await game.evaluate(running => running.reload());
            assert.deepEqual(await heardIn(0.41), [['0.9']]);
        });
    }

    test('runs the manual\'s code for states, and for following Live', async () => {
        const {folder: site, file} = exportProject(fighter.file, 'javascript', 'fighter.json', {fitted: true});
        const scripts = codeBlocks('docs/export/javascript.md', 'js').filter(script => !script.includes('thud at'));
        assert.equal(scripts.length, 2);
        const states = await open(hostPage(site, scripts[0]));
        assert.equal((await logged(states, 'entered')).text(), 'entered kick');
        assert.equal((await logged(states, 'strike')).text(), 'strike by hero');
        assert.equal((await logged(states, 'arrived')).text(), 'arrived: pet');
        assert.equal((await logged(states, 'now')).text(), 'now move true');

        const live = await open(hostPage(site, scripts[1]));
        await live.waitForRequest(/fighter\.json/);
        await live.waitForRequest(/fighter\.json/);
        fs.writeFileSync(file, '{');
        assert.match((await logged(live, 'Error: Fliptween')).text(), /is not JSON/);
        fliptween('export', repainted.file, '--format=javascript', `--output=${file}`);
        assert.equal((await logged(live, 'reloaded')).text(), 'reloaded 7 nodes in move');
    });
});
