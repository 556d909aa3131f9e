// The shipped player in Chromium: through its adapters for PixiJS and Phaser, and in the `html` page.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {
    addressOf, chest, codeBlocks, copiesOf, differingShare, effects, exportProject, features, Gauge, hostPage, inDrawOrder, laterTimesOf,
    logged, matrixDistance, positionLimit, projects, referencePictures, rig, sample, sampleSteps, timesOf, useBrowser,
} from './harness/index.js';

/** @import {Frame, Project, Shape} from './harness/projects.js' */
/** @import {Sample} from './harness/program.js' */
/** @import {Drawn} from './pages/engines.js' */
/** @typedef {{shown: {drawn: Drawn[], pixels?: string}[], events?: string[][]}} Played One animation. */

const enginesAddress = '/consumers/pages/engines.js';

const cases = projects.map(project => {
    const {file, folder} = exportProject(project.file, 'javascript', 'hero #1@2x.json');
    /** @type {Project['json']} */
    const baked = JSON.parse(fs.readFileSync(file, 'utf8'));
    const animations = project.json.animations.map(animation => {
        const times = [...timesOf(animation), ...laterTimesOf(animation)];
        const steps = Array(9).fill(animation.duration / 4.1);
        return {
            script: {name: animation.name, times, steps, pictured: timesOf(animation).length},
            duration: animation.duration,
            samples: sample(project.file, animation.name, times),
            events: sampleSteps(project.file, animation.name, steps).map(step => step.events),
            pictures: referencePictures(project, animation),
        };
    });
    return {project, file, folder, animations, packed: new Map(baked.sheets.flatMap(sheet => sheet.frames).map(frame => [frame.name, frame.rect]))};
});

/**
 * From a node into the pixels of its art, as the manual defines it.
 * @param {Frame | Shape} art
 */
function intoArt(art) {
    if ('kind' in art)
        return [1, 0, 0, 1, ...art.pivot ?? art.size.map(side => side / 2)];
    const [, , width, height] = art.rect;
    const size = art.size ?? (art.rotated ? [height, width] : [width, height]);
    const [x, y] = (art.pivot ?? size.map(side => side / 2)).map((at, axis) => at - (art.offset?.[axis] ?? 0));
    return art.rotated === 'cw' ? [0, 1, -1, 0, width - y, x] : art.rotated === 'ccw' ? [0, -1, 1, 0, y, height - x] : [1, 0, 0, 1, x, y];
}

/**
 * What the stage draws, from back to front. The faintest may be drawn or not.
 * @param {Project['json']} json
 * @param {Sample['nodes']} nodes
 */
function expectedArt(json, nodes) {
    const frames = new Map(json.sheets.flatMap(sheet => sheet.frames).map(frame => [frame.name, frame]));
    /** @type {(name: string, copy: number) => number} */
    const alphaOf = (name, copy) => {
        const parent = json.nodes.find(node => node.name === name)?.parent;
        const all = copiesOf(nodes[name]);
        const above = parent ? alphaOf(parent, Math.floor(copy * copiesOf(nodes[parent]).length / all.length)) : 1;
        return all[copy].visible ? above * Math.min(Math.max(all[copy].opacity, 0), 1) : 0;
    };
    return inDrawOrder(json, nodes).flatMap(({node: {name, shape}, pose, copy}) => {
        const art = pose.frame === null ? shape : frames.get(pose.frame);
        return art && alphaOf(name, copy) > 0 ? [{name, pose, art}] : [];
    });
}

/** @param {string} consumer */
function judge(consumer) {
    const position = new Gauge(`${consumer}: position, px`, positionLimit);
    const pixels = new Gauge(`${consumer}: pixels that differ, %`, 0.5);

    /** @type {(expected: typeof cases[0], played: Played[]) => void} */
    return ({project, animations, packed}, played) => animations.forEach(({script, samples, events, pictures}, index) => {
        const {width, height, origin} = project.json.stage;
        const isRecoloured = /"flash"|"tintChildren"/.test(JSON.stringify(project.json));
        assert.deepEqual(played[index].events ?? events, events, `${project.name}, ${script.name}`);
        assert.ok(played[index].shown.length >= 20);
        played[index].shown.forEach((shown, moment) => {
            const where = `${project.name}, ${script.name} at ${samples[moment].time}`;
            const expected = expectedArt(project.json, samples[moment].nodes);
            assert.equal(shown.drawn.length, expected.length, where);
            expected.forEach(({name, pose, art}, item) => {
                const {matrix: [a, b, c, d, e, f], rect} = shown.drawn[item];
                const [g, h, i, j, k, l] = intoArt(art);
                const world = [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e - origin[0], b * k + d * l + f - origin[1]];
                position.check(matrixDistance(world, pose.world), `${where}, ${name}`);
                if (rect || (pose.tint === '#ffffff' && !isRecoloured))
                    assert.deepEqual(rect, pose.frame === null ? undefined : packed.get(pose.frame), `${where}, ${name}`);
            });
            const picture = pictures[moment];
            if (picture) {
                const actual = {width, height, data: Buffer.from(shown.pixels ?? '', 'base64')};
                assert.equal(actual.data.length, picture.data.length, where);
                pixels.check(100 * differingShare(actual, picture, {levels: 8, reach: 1}), where);
            }
        });
    });
}

describe('the JavaScript player', () => {
    const open = useBrowser();

    for (const [engine, version] of /** @type {const} */ ([['pixi', undefined], ['phaser', 4], ['phaser', 3]])) {
        const title = `${engine}${version ?? ''}`;
        test(`plays ${version === 3 ? 'the projects that use most' : 'every project'} in ${title}`, async () => {
            const compare = judge(title);
            const page = await open(hostPage(cases[0].folder, '', version));
            const start = await page.evaluateHandle(async ([address, name, folder]) => {
                /** @type {typeof import('./pages/engines.js')} */
                const {engines, pixelsOf} = await import(address);
                return {run: await engines[name](folder), pixelsOf};
            }, [enginesAddress, engine, addressOf(cases[0].folder)]);

            for (const expected of cases.filter(({project}) => version !== 3 || [features, rig, effects, chest].includes(project))) {
                const {stage} = expected.project.json;
                const job = {url: addressOf(expected.file), stage, scripts: expected.animations.map(({script}) => script)};
                // As text, which is far quicker to hand over than many small objects.
                const {played, hand} = JSON.parse(await start.evaluate(async ({run, pixelsOf}, given) => {
                    const {player, canvas, step, show, point, end} = await run(given.url, given.stage);
                    const atRest = player.scene.nodeIndexes.has('cape') ? point('hero', 'hand') : undefined;
                    const all = given.scripts.map(({name, times, steps, pictured}) => {
                        const shown = times.map((time, index) => {
                            player.play(name, {fade: 0, start: time});
                            const draws = index < pictured;
                            return {drawn: show(draws), pixels: draws ? pixelsOf(canvas) : undefined};
                        });
                        player.play(name, {fade: 0});
                        /** @type {string[]} */
                        const heard = [];
                        const names = new Set([...player.scene.animations.values()].flatMap(({events}) => events.map(cue => cue.name)));
                        const leavers = [...names].map(cue => player.on(cue, () => heard.push(cue)));
                        const events = steps.map(seconds => (step(seconds), heard.splice(0)));
                        leavers.forEach(leave => leave());
                        return {shown, events};
                    });
                    end();
                    return JSON.stringify({played: all, hand: atRest && [atRest.x, atRest.y]});
                }, job));
                compare(expected, played);
                if (expected.project === features)
                    assert.deepEqual(hand, [80 + 5 + 15 - 8, 64 - 6 + 4 - 16]);
            }
        });
    }

    test('plays every project in the html page, by its list and scrubber', async () => {
        const compare = judge('html');
        const files = cases.map(({project}) => exportProject(project.file, 'html', 'page.html').file);
        for (const [index, expected] of cases.entries()) {
            const page = await open(files[index], {reducedMotion: 'reduce'});
            await page.waitForFunction('globalThis.fliptween');
            const scripts = expected.animations.map(({script}) => script);
            compare(expected, JSON.parse(await page.evaluate(async given => {
                /** @type {typeof import('./pages/engines.js')} */
                const {pixelsOf, watchContext} = await import(given.enginesAddress);
                const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
                const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
                const scrubber = /** @type {HTMLInputElement} */ (document.getElementById('scrubber'));
                /** @type {import('../../resources/player/fliptween.js').Player} */
                const player = Reflect.get(globalThis, 'fliptween');
                document.getElementById('fit')?.click();
                return JSON.stringify(given.scripts.map(({name, times, steps, pictured}) => {
                    [...document.querySelectorAll('button')].find(button => button.title === name)?.click();
                    const shown = times.slice(0, pictured).map(time => {
                        scrubber.valueAsNumber = time;
                        const drawn = watchContext(context, () => scrubber.dispatchEvent(new Event('input')));
                        return {drawn, pixels: pixelsOf(canvas)};
                    });
                    player.play(name, {fade: 0});
                    player.paused = false;
                    const events = steps.map(step => player.advance(step).filter(({kind}) => kind === 'named').map(cue => cue.name));
                    player.paused = true;
                    return {shown, events};
                }));
            }, {enginesAddress, scripts})));
            assert.deepEqual(await page.locator('#animations span').allTextContents(), scripts.map(({name}) => name));
            await page.close();
        }
    });

    test('has an html page that stands alone, plays, and obeys the keys', async () => {
        const name = '<i>{{script}} & "走る"';
        const project = path.join(cases[0].folder, `${name}.flip.json`);
        fs.copyFileSync(features.file, project);
        fs.copyFileSync(path.join(path.dirname(features.file), 'art.png'), path.join(cases[0].folder, 'art.png'));
        const {file, folder} = exportProject(project, 'html', 'page.html', {animation: 'land'});
        assert.deepEqual(fs.readdirSync(folder), ['page.html']);

        const page = await open(file);
        await page.locator('#fired', {hasText: 'thud'}).waitFor({state: 'attached'});
        await page.locator('[aria-current=true]', {hasText: 'eases'}).waitFor();
        assert.deepEqual([await page.title(), await page.textContent('h1')], [name, name]);
        await page.keyboard.press('Space');
        await page.getByTitle('run', {exact: true}).click();
        for (const key of ['ArrowRight', '.', '.', 'ArrowRight', ','])
            await page.keyboard.press(key);
        assert.equal(await page.textContent('#time'), '0.10 / 0.60 s'); // Three frames, at 30 a second.
        await page.getByRole('button', {name: 'Play'}).click();
        await page.locator('#fired', {hasText: 'lap'}).waitFor({state: 'attached'});
    });

    test('has a button for each skin in the html page', async () => {
        const page = await open(exportProject(rig.file, 'html', 'page.html').file, {reducedMotion: 'reduce'});
        const frame = () => page.evaluate('fliptween.pose().node("hero").frame.name');
        await page.getByRole('button', {name: 'tall'}).click();
        assert.equal(await frame(), 'turned');
        await page.getByRole('button', {name: 'tall', pressed: true}).click();
        assert.equal(await frame(), 'plain');
    });

    test('plays sounds at their events in the html page, unless it is muted', async () => {
        const page = await open(exportProject(chest.file, 'html', 'page.html').file, {reducedMotion: 'reduce'});
        await page.waitForFunction('globalThis.fliptween');
        await page.evaluate(`globalThis.heard = [];
            const {start} = AudioBufferSourceNode.prototype;
            AudioBufferSourceNode.prototype.start = function () {
                heard.push({length: this.buffer.duration.toFixed(2), time: fliptween.current.time});
                start.call(this);
            };`);
        await page.getByRole('button', {name: 'Play'}).click();
        await page.waitForFunction('heard.length === 2');
        /** @type {{length: string, time: number}[]} */
        const [thud, coins] = await page.evaluate('heard');
        assert.deepEqual([thud.length, coins.length], ['0.30', '0.90']);
        // Frames can add up to an event's time but for rounding, and it fires within a nanosecond of that.
        assert.ok(thud.time >= 0.4 - 1e-9 && coins.time >= 0.55 - 1e-9, `${thud.time}, ${coins.time}`);

        await page.getByLabel('Sound').uncheck();
        await page.locator('#fired', {hasText: 'thud'}).waitFor({state: 'detached'});
        await page.getByTitle('locked', {exact: true}).click();
        await page.locator('#fired', {hasText: 'thud'}).waitFor({state: 'attached'});
        assert.equal(await page.evaluate('heard.length'), 2);
    });

    test('gives a game the address of each sound', async () => {
        const {folder} = exportProject(chest.file, 'javascript', 'a #1.json');
        const page = await open(hostPage(folder, `import {loadScene} from './fliptween.js';
            const {soundUrls} = await loadScene('a%20%231.json');
            const bytes = await (await fetch(soundUrls.get('coins'))).arrayBuffer();
            console.log('lasts ' + (await new OfflineAudioContext(1, 1, 22050).decodeAudioData(bytes)).duration);`));
        assert.equal((await logged(page, 'lasts')).text(), 'lasts 0.9');
    });

    test('runs the code of the manual', async () => {
        const {folder} = exportProject(features.file, 'javascript', 'hero.json');
        const scripts = codeBlocks('docs/export/javascript.md', 'js').filter(script => script.includes('thud at'));
        assert.equal(scripts.length, 3);
        for (const script of scripts) {
            const page = await open(hostPage(folder, script));
            const {x, y} = await (await logged(page, 'thud at')).args()[1].evaluate(point => ({x: point.x, y: point.y}));
            assert.ok(Number.isFinite(x + y));
            await page.close();
        }
    });
});
