// Decodes GIFs with omggif and PNGs with pngjs, and reads rendered sheets back with `fliptween import`.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {GifReader} from 'omggif';
import {
    crop, differingShare, exportProject, features, fliptween, Gauge, loadProject, newFolder, program, projects, readPng, sample,
    writePng,
} from './harness/index.js';

/** @import {Picture} from './harness/pixels.js' */

/** @param {string} folder */
function picturesIn(folder) {
    return fs.readdirSync(folder).sort().map(name => readPng(path.join(folder, name)));
}

/**
 * A number for each pixel, in which alpha is the highest byte.
 * @param {Picture} picture
 */
function pixelsOf({data}) {
    return new Uint32Array(Uint8Array.from(data).buffer);
}

/**
 * What a viewer shows, and from when until when, in hundredths of a second.
 * @param {GifReader} gif
 */
function play(gif) {
    const {width, height} = gif;
    const screen = new Uint8Array(4 * width * height);
    let end = 0;
    return Array.from({length: gif.numFrames()}, (_, index) => {
        const frame = gif.frameInfo(index);
        assert.ok(frame.delay >= 2, 'browsers would slow it down');
        gif.decodeAndBlitFrameRGBA(index, screen);
        const picture = {width, height, data: screen.slice()};
        for (let y = frame.y; frame.disposal === 2 && y < frame.y + frame.height; ++y)
            screen.fill(0, 4 * (y * width + frame.x), 4 * (y * width + frame.x + frame.width));
        end += frame.delay;
        return {picture, end};
    });
}

/**
 * Whether anything steps from one level to another within 17 ms of each time. A GIF starts a picture at such a
 * jump, and has no room for another within 20 ms of it.
 * @param {string} file
 * @param {string} animation
 * @param {number[]} times
 */
function areNearJumps(file, animation, times) {
    const offsets = Array.from({length: 37}, (_, i) => (i - 18) / 1000);
    /** @type {(value: unknown) => unknown[]} */
    const leavesOf = value => typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
    /** @type {(a: unknown, b: unknown) => boolean} A planted foot is level but for rounding. */
    const differ = (a, b) => typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) > 1e-9 : a !== b;
    const rows = sample(file, animation, times.flatMap(time => offsets.map(offset => Math.max(0, time + offset))))
        .map(row => leavesOf(row.nodes));
    return times.map((_, index) => rows.slice(index * offsets.length, (index + 1) * offsets.length).some(
        (row, i, near) => i >= 3 && row.some((value, at) => (
            value === near[i - 1][at] && differ(value, near[i - 2][at]) && near[i - 2][at] === near[i - 3][at]))));
}

/** The examples have few colours. This turns a square of 4,096 smooth ones. */
function gradient() {
    const file = path.join(newFolder(), 'gradient.flip.json');
    const colors = Array.from({length: 64 * 64}, (_, at) => [at % 64 * 4, (at >> 6) * 4, 255 - at % 64 * 2, 255]);
    writePng(path.join(path.dirname(file), 'art.png'), {width: 64, height: 64, data: Uint8Array.from(colors.flat())});
    fs.writeFileSync(file, JSON.stringify({
        format: 'fliptween', version: 1, stage: {width: 96, height: 96, origin: [48, 48]},
        sheets: [{name: 'art', image: 'art.png', frames: [{name: 'square', rect: [0, 0, 64, 64]}]}],
        nodes: [{name: 'square', frame: 'square'}],
        animations: [{name: 'turn', duration: 1.234, tracks: [{node: 'square', property: 'rotation', curve: {formula: '70 * t'}}]}],
    }));
    return loadProject(file);
}

describe('pictures', () => {
    const gifLength = new Gauge('gif: length, ms', 5.001);
    const gifExact = new Gauge('gif: pixels that differ, among 255 colours or fewer', 0);
    const gifArt = new Gauge('gif: pixels of pixel art that differ, among more colours', 0);
    const mostRms = 4;
    const gifColor = new Gauge('gif: RMS error of a picture with more colours, levels of 255', mostRms);
    const sheetPixels = new Gauge('sheet: share of pixels that differ', 0);
    const sheetLength = new Gauge('sheet: length, ms', 0.001);

    const cases = [...projects, gradient()].flatMap(project => project.json.animations.map(animation => ({project, animation})));
    for (const {project, animation} of cases) {
        const {file, json} = project;
        const name = `${project.name}, ${animation.name}`;
        const length = animation.duration * (animation.loop === 'pingpong' ? 2 : 1);
        const stops = (animation.loop ?? 'once') === 'once';
        const options = {animation: animation.name, fps: Math.min(50, 20.9 / length), transparent: /** @type {const} */ (true)};
        const stage = picturesIn(exportProject(file, 'png', 'png', options).file);
        // The last picture of one that stops shows a later time.
        const compared = stops ? stage.slice(0, -1) : stage;

        test(`${name} as png`, () => {
            assert.ok(compared.length >= (length < 0.42 ? 10 : 20)); // A GIF shows 50 a second at most.
            assert.equal(stage.length, Math.ceil(length * options.fps - 1e-6));
            assert.deepEqual([stage[0].width, stage[0].height], [json.stage.width, json.stage.height]);
            assert.ok(animation !== json.animations[0] || stage.some(picture => differingShare(picture, stage[0]) > 0), 'nothing moves');
        });

        test(`${name} as gif`, () => {
            const gif = new GifReader(fs.readFileSync(exportProject(file, 'gif', 'out.gif', options).file));
            assert.equal(gif.loopCount(), stops ? null : 0);
            const shown = play(gif);
            gifLength.check(Math.abs(shown[shown.length - 1].end * 10 - length * 1000), name);
            const art = new Set(json.stage.pixelArt
                ? json.sheets.flatMap(sheet => [...new Set(pixelsOf(readPng(path.join(path.dirname(file), sheet.image))))])
                : []);

            const starts = compared.map((_, index) => Math.round(100 * index / options.fps));
            const isNearJump = areNearJumps(file, animation.name, starts.map(start => start / 100));
            let checked = 0;
            for (const [index, picture] of compared.entries()) {
                const start = starts[index];
                if (start + 2 > shown[shown.length - 1].end)
                    continue;
                const actual = pixelsOf(shown[shown.findIndex(({end}) => end > start)].picture);
                const expected = pixelsOf(picture).map(pixel => pixel >>> 24 < 128 ? 0 : pixel | 0xff000000);
                const errors = {pixels: 0, alphas: 0, art: 0, squares: 0};
                for (let at = 0; at < expected.length; ++at) {
                    if (actual[at] === expected[at])
                        continue;
                    ++errors.pixels;
                    errors.alphas += Number(actual[at] >>> 24 !== expected[at] >>> 24);
                    errors.art += Number(art.has(expected[at]));
                    for (const shift of [0, 8, 16])
                        errors.squares += ((actual[at] >> shift & 255) - (expected[at] >> shift & 255)) ** 2;
                }
                const hasFewColors = new Set(expected).size <= 255;
                const rms = Math.sqrt(errors.squares / (3 * expected.length));
                if (isNearJump[index] && (hasFewColors ? errors.pixels > 0 : errors.alphas + errors.art > 0 || rms > mostRms))
                    continue;
                ++checked;
                const where = `${name}, picture ${index}`;
                assert.equal(errors.alphas, 0, `transparency in ${where}`);
                if (hasFewColors) {
                    gifExact.check(errors.pixels, where);
                } else {
                    gifArt.check(errors.art, where);
                    gifColor.check(rms, where);
                }
            }
            assert.ok(checked >= Math.min(10, compared.length - 1), `only ${checked} pictures were compared`);
        });

        test(`${name} as sheet`, () => {
            const pages = project === features ? {'max-size': 400} : undefined;
            const {folder, file: sheet} = exportProject(file, 'sheet', 'out.json', {...options, ...pages});
            fliptween('import', sheet, '-o', path.join(folder, 'back.flip.json'));
            const back = loadProject(path.join(folder, 'back.flip.json'));
            const [clip, ...others] = back.json.clips ?? [];
            assert.deepEqual([clip.name, clip.repeat ?? 0, clip.frames.length, others], [animation.name, Number(stops), stage.length, []]);
            sheetLength.check(1000 * Math.abs(clip.frames.reduce((sum, step) => sum + step.duration, 0) - length), name);

            const frames = back.json.sheets.flatMap(page => page.frames);
            const cells = picturesIn(exportProject(back.file, 'frames', 'frames').file);
            for (const [index, picture] of compared.entries()) {
                const at = frames.findIndex(frame => frame.name === clip.frames[index].frame);
                const {width, height} = cells[at];
                const [x, y] = (frames[at].pivot ?? [width / 2, height / 2]).map((pivot, axis) => json.stage.origin[axis] - pivot);
                assert.ok(Math.hypot(x - Math.round(x), y - Math.round(y)) < 0.01, 'the pivot is not the origin');
                const expected = crop(picture, Math.round(x), Math.round(y), width, height);
                sheetPixels.check(differingShare(cells[at], expected), `${name}, picture ${index}`);
                const [inside, all] = [expected, picture].map(part => pixelsOf(part).filter(pixel => pixel >>> 24 > 0).length);
                assert.equal(inside, all, 'the cell cuts something off');
            }
        });
    }
});

// Linux alone counts all of a program's memory against this limit, each thread's stack included.
describe('48 pictures of 4 MB each', {skip: process.platform !== 'linux'}, () => {
    const file = path.join(newFolder(), 'large.flip.json');
    fs.writeFileSync(file, JSON.stringify({
        format: 'fliptween', version: 1, stage: {width: 1024, height: 1024, fps: 48},
        nodes: [{name: 'dot', shape: {kind: 'ellipse', size: [9, 9]}}],
        animations: [{name: 'a', duration: 1, tracks: [{node: 'dot', property: 'x', curve: {formula: '99 * t'}}]}],
    }));
    for (const format of ['png', 'gif', 'apng', 'webp', 'sheet']) {
        test(`are exported as ${format} in 96 MB`, () => {
            const args = [program, 'export', file, '--format', format, '-o', path.join(newFolder(), 'out')];
            const {status, stderr} = spawnSync('sh', ['-c', 'ulimit -s 1024 && ulimit -d 96000 && exec "$@"', 'sh', ...args], {encoding: 'utf8'});
            assert.equal(status, 0, stderr);
        });
    }
});
