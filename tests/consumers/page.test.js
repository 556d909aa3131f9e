// The `html` export of a character with machines, played with the keys on a clock that the test moves.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {exportProject, newFolder, root, useBrowser} from './harness/index.js';

const exampleFile = (/** @type {string} */ name) => path.join(root, `resources/examples/${name}/${name}.flip.json`);

/** @type {(actual: number, expected: number, limit: number) => void} */
const near = (actual, expected, limit) => assert.ok(Math.abs(actual - expected) <= limit, `${actual} is not within ${limit} of ${expected}`);

describe('the page of a character with states', () => {
    const open = useBrowser();

    /** @param {string} project */
    async function start(project) {
        // It starts paused, so no frame is awaited from the real clock.
        const page = await open(exportProject(project, 'html', 'page.html').file, {reducedMotion: 'reduce', viewport: {width: 900, height: 500}});
        await page.waitForFunction('globalThis.fliptween');
        await page.clock.pauseAt(Date.now() + 60_000);
        await page.getByLabel('Fit').uncheck();
        await page.getByRole('button', {name: 'Play', exact: true}).click();
        return {
            page,
            keys: page.keyboard,
            /** @type {(seconds: number) => Promise<void>} In frames of 16 ms. */
            wait: seconds => page.clock.runFor(1000 * seconds),
            states: () => page.locator('#states b').allTextContents(),
            /** @type {(name: string) => Promise<number>} */
            input: name => page.evaluate(`fliptween.input(${JSON.stringify(name)})`),
            /** @type {() => Promise<{x: number, y: number}>} Where the character was last drawn, on the stage. */
            place: () => page.evaluate('(({e, f}) => ({x: e, y: f}))(document.querySelector("canvas").getContext("2d").getTransform())'),
        };
    }

    test('runs, walks, jumps, strikes and dies as a platformer', async () => {
        // The hero runs at 90 px/s and jumps 40 px. Its stage is 160 px wide, with the origin at (80, 100).
        const {page, keys, wait, states, input, place} = await start(exampleFile('hero'));
        await wait(0.1);
        assert.deepEqual([await states(), await place()], [['idle'], {x: 80, y: 100}]);
        assert.deepEqual(await page.locator('#inputs button').allTextContents(), ['attackX', 'hitC', 'deadV']);

        await keys.down('ArrowLeft');
        await wait(0.32);
        assert.deepEqual([await states(), await input('speed'), await page.evaluate('fliptween.isMirrored()')], [['move'], -90, true]);
        near((await place()).x, 80 - 90 * (0.32 - 0.12 / 2), 2);
        await keys.down('Shift');
        await wait(1);
        assert.deepEqual([await input('speed'), (await place()).x], [-36, 40]); // The camera follows from a quarter of the stage.
        await keys.up('Shift');
        await keys.up('ArrowLeft');

        await keys.press('z');
        await wait(0.32);
        assert.deepEqual(await states(), ['jump']);
        await wait(0.064);
        assert.deepEqual([await states(), (await place()).y], [['fall'], 60]);
        await wait(0.352);
        assert.deepEqual([await states(), (await place()).y], [['land'], 100]);

        await keys.press('x');
        await keys.down('ArrowRight');
        await wait(0.16);
        assert.deepEqual([await states(), await input('speed')], [['attack1'], 0]);
        await keys.press('x');
        await wait(0.16);
        assert.deepEqual(await states(), ['attack2']);

        await keys.down('v');
        await wait(0.05);
        assert.deepEqual([await states(), await page.getByTitle('dead').getAttribute('aria-pressed')], [['die'], 'true']);
        await keys.up('v');
        await wait(0.2);
        assert.deepEqual(await states(), ['move']);
        await page.evaluate('dispatchEvent(new Event("blur"))');
        await wait(0.2);
        assert.deepEqual(await states(), ['idle']);
    });

    test('pauses, shows one animation, and goes back to the keys', async () => {
        const {page, keys, wait, states, place} = await start(exampleFile('ranger'));
        await keys.down('ArrowUp');
        await keys.down('ArrowLeft');
        await wait(0.2);
        const moved = await place();
        assert.ok(moved.x < 78 && 80 - moved.x === 72 - moved.y, JSON.stringify(moved));
        await keys.press('Space');
        await wait(0.5);
        assert.deepEqual(await place(), moved);
        await keys.up('ArrowUp');
        await keys.up('ArrowLeft');

        await page.locator('#animations button').first().click();
        await keys.press('ArrowRight');
        assert.deepEqual([await place(), await page.evaluate('fliptween.isMirrored()')], [{x: 80, y: 72}, false]);
        assert.match(await page.innerText('#time'), /^0\.02 /);
        assert.equal(await page.isVisible('#states'), false);

        await page.getByRole('button', {name: 'Play with the keys'}).click();
        await wait(0.5);
        assert.deepEqual([await states(), await page.isVisible('#scrubber'), await page.evaluate('fliptween.current.weight')], [['idle'], false, 0]);
    });

    test('has controls for other inputs, skins and chases, whatever their names', async () => {
        const source = path.join(root, 'tests/consumers/projects');
        const markup = '</script><img src=x onerror=alert(1)>';
        const json = JSON.parse(fs.readFileSync(path.join(source, 'fighter.flip.json'), 'utf8'));
        json.sheets[0].image = path.join(source, 'art.png');
        json.inputs.push({name: '__proto__', value: 0}, {name: 'constructor', value: false}, {name: markup, trigger: 0});
        json.machines.push({name: markup, states: [
            {name: markup, on: markup, play: 'aim'}, {name: 'much', when: '__proto__ > 4 && constructor', play: null}, {name: 'little', play: null}]});
        const file = path.join(newFolder(), 'odd.flip.json');
        fs.writeFileSync(file, JSON.stringify(json));
        const {page, wait, states} = await start(file);

        const slider = page.getByRole('slider', {name: '__proto__'});
        assert.deepEqual([await slider.getAttribute('min'), await slider.getAttribute('max')], ['0', '8']);
        await slider.fill('5');
        await page.getByTitle('constructor').click();
        await page.getByRole('button', {name: 'low'}).click();
        await page.locator('canvas').click({position: {x: 64 + 20, y: 72 - 30}});
        await wait(1.5);
        assert.deepEqual([(await states()).at(-1), await page.evaluate('fliptween.pose().node("hero").frame.name')], ['much', 'crouch']);
        near(await page.evaluate('fliptween.pose().node("pet").x'), 20, 1);
        near(await page.evaluate('fliptween.pose().node("pet").y'), -30, 1);

        await page.getByTitle(markup).click();
        await wait(0.05);
        assert.deepEqual([(await states()).at(-1), await page.locator('img').count()], [markup, 0]);
    });
});
