// Plays GIFs, APNGs and animated WebPs with Chromium's own decoders.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {
    addressOf, differingShare, examples, exportProject, hostPage, newFolder, readPng, useBrowser, writePng,
} from './harness/index.js';

/** @import {Options} from './harness/program.js' */
/** @import {Page} from 'playwright-core' */

const mediaTypes = {gif: 'image/gif', apng: 'image/png', webp: 'image/webp'};

/**
 * Each frame as a viewer shows it, in RGBA that is not premultiplied, with its milliseconds.
 * @param {Page} page
 * @param {string} project Its file.
 * @param {keyof typeof mediaTypes} format
 * @param {Options} options
 */
async function play(page, project, format, options) {
    const {file, messages} = exportProject(project, format, 'out', options);
    const {plays, frames} = await page.evaluate(async ([address, type]) => {
        const decoder = new ImageDecoder({data: await (await fetch(address)).arrayBuffer(), type});
        await decoder.tracks.ready;
        const {frameCount = 0, repetitionCount = 0} = decoder.tracks.selectedTrack ?? {};
        const all = [];
        for (let frameIndex = 0; frameIndex < frameCount; ++frameIndex) {
            const {image} = await decoder.decode({frameIndex});
            const {displayWidth: width, displayHeight: height} = image;
            const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d'));
            context.drawImage(image, 0, 0);
            all.push({width, height, delay: (image.duration ?? 0) / 1000, data: context.getImageData(0, 0, width, height).data});
            image.close();
        }
        return {plays: repetitionCount + 1, frames: all};
    }, [addressOf(file), mediaTypes[format]]);
    return {plays, frames, messages, delays: frames.map(frame => frame.delay)};
}

/**
 * On a stage of 12 × 6, "blink" shows four frames of 2 × 2 for 50 ms each, for ever. "slide" takes the
 * first three pixels to the right in 0.3 s, once. Frame i is red with an alpha of 255 - 51 i.
 */
function blinker() {
    const file = path.join(newFolder(), 'blinker.flip.json');
    const row = [0, 1, 2, 3].flatMap(frame => [255, 0, 0, 255 - 51 * frame, 255, 0, 0, 255 - 51 * frame]);
    writePng(path.join(path.dirname(file), 'art.png'), {width: 8, height: 2, data: Uint8Array.from([...row, ...row])});
    const names = ['a', 'b', 'c', 'd'];
    fs.writeFileSync(file, JSON.stringify({
        format: 'fliptween', version: 1, stage: {width: 12, height: 6, origin: [3, 1], pixelArt: true},
        sheets: [{name: 'art', image: 'art.png', frames: names.map((name, at) => ({name, rect: [2 * at, 0, 2, 2], pivot: [0, 0]}))}],
        clips: [{name: 'blink', frames: names.map(frame => ({frame, duration: 0.05}))}],
        nodes: [{name: 'n', frame: 'a'}],
        animations: [
            {name: 'blink', loop: 'loop', tracks: [{node: 'n', property: 'frame', clip: 'blink'}]},
            {name: 'slide', duration: 0.3, tracks: [{node: 'n', property: 'x', curve: {formula: 'floor(10 * t + 0.000001)'}}]},
        ],
    }));
    return file;
}

/**
 * The pixels of a picture that holds one square of 2 × 2.
 * @param {{width: number, height: number}} size
 * @param {number[]} corner
 * @param {number[]} color
 */
function squareOn({width, height}, [left, top], color, background = [0, 0, 0, 0]) {
    const isInside = (/** @type {number} */ at) => [at % width - left, Math.floor(at / width) - top].every(by => by === 0 || by === 1);
    return Array.from({length: width * height}, (_, at) => isInside(at) ? color : background).flat();
}

describe('animated images', () => {
    const open = useBrowser();
    const project = blinker();

    for (const format of /** @type {const} */ (['apng', 'webp'])) {
        test(`${format} keeps soft alpha`, async () => {
            const {plays, frames, delays, messages} = await play(await open(hostPage(newFolder())), project, format, {});
            assert.deepEqual([plays, delays, messages], [Infinity, [50, 50, 50, 50], '']);
            frames.forEach(({data}, at) => assert.deepEqual([...data], squareOn({width: 12, height: 6}, [3, 1], [255, 0, 0, 255 - 51 * at])));
        });

        test(`${format} shows what the stage does`, async () => {
            const page = await open(hostPage(newFolder()));
            for (const {name, file, json: {animations: [animation]}} of examples) {
                const options = {animation: animation.name, fps: 5, transparent: /** @type {const} */ (true)};
                const folder = exportProject(file, 'png', 'png', options).file;
                const stage = fs.readdirSync(folder).sort().map(picture => readPng(path.join(folder, picture)));
                const {frames} = await play(page, file, format, options);
                let end = 0;
                const ends = frames.map(({delay}) => end += delay);
                stage.slice(0, -1).forEach((picture, index) => {
                    const shown = frames[ends.findIndex(time => time > 200 * index)];
                    // A canvas premultiplies, which rounds the colours of faint pixels.
                    assert.equal(differingShare(shown, picture, {levels: 1}), 0, `${name}, picture ${index}`);
                });
            }
        });
    }

    for (const format of /** @type {const} */ (['gif', 'apng', 'webp'])) {
        test(`${format} plays a row, cropped, on a colour, with a pause`, async () => {
            const page = await open(hostPage(newFolder()));
            const options = {animation: ['blink', 'slide'], crop: /** @type {const} */ (true), background: '#0000ff'};
            const {plays, frames, delays} = await play(page, project, format, {...options, pause: 0.75});
            assert.deepEqual([plays, delays], [Infinity, [50, 50, 50, 50, 100, 100, 100, 750]]);
            frames.forEach(({data}, at) => {
                const [left, blue] = at < 4 ? [0, 51 * at] : [at - 4, 0];
                assert.deepEqual([...data], squareOn({width: 5, height: 2}, [left, 0], [255 - blue, 0, blue, 255], [0, 0, 255, 255]));
            });
            assert.equal((await play(page, project, format, options)).plays, 1);
            assert.equal((await play(page, project, format, {...options, loop: true})).plays, Infinity);
        });
    }
});
