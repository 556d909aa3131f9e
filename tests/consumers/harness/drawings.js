// Checks a format that keeps no nodes but those it draws, as CSS and SVG do.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {screenshot} from './browser.js';
import {copiesOf, Gauge, inDrawOrder, matrixDistance, positionLimit} from './measure.js';
import {crop, differingShare, readPng, writePng} from './pixels.js';
import {exportProject, newFolder, root, sample} from './program.js';
import {flatProjects, laterTimesOf, loadProject, referencePictures, timesOf} from './projects.js';

/** @import {Page} from 'playwright-core' */
/** @import {Picture} from './pixels.js' */
/** @import {Animation, Project} from './projects.js' */
/** @import {Sample} from './program.js' */

/**
 * What a page shows of one copy of a node.
 * @typedef {object} Drawing
 * @property {string} name
 * @property {boolean} shown
 * @property {number[]} matrix To the stage's pixels.
 * @property {number} opacity Through its parents.
 * @property {number[]} color Its tint, or its shape's colour, from 0 to 255.
 * @property {number[]} box Its picture or shape as [x, y, width, height], from its pivot.
 * @property {{picture: number, x: number, y: number}} [sprite] Where the box is in one of the page's pictures.
 */

/** The usual projects, and one of late copies, riders, fading parents and a broken path. */
export const drawnProjects = [...flatProjects, loadProject(path.join(root, 'tests/consumers/projects/corners.flip.json'))];

const columns = 6;

/**
 * The options for a page that has room for a picture at each of `timesOf`.
 * @param {Project} project
 */
export function contactSheet({json: {stage: {width, height}}}) {
    return {viewport: {width: columns * width, height: 4 * height}};
}

/**
 * Those of the pictures, those after the first pass, and more over two passes.
 * @param {Animation} animation
 */
export function probeTimesOf(animation) {
    const more = Array.from({length: 36}, (_, index) => (index + Math.LN2) / 17.93 * animation.duration);
    return [...timesOf(animation), ...laterTimesOf(animation), ...more];
}

/**
 * Where the picture of one of `timesOf` goes in a contact sheet.
 * @param {Project} project
 * @param {number} index
 */
export function cellOf({json: {stage: {width, height}}}, index) {
    return {x: index % columns * width, y: Math.floor(index / columns) * height};
}

/** @param {string} color As "#rrggbb". */
function channelsOf(color) {
    return [1, 3, 5].map(at => parseInt(color.slice(at, at + 2), 16));
}

/**
 * Each pixel that is not clear, with its place, as text.
 * @param {Picture} picture
 * @param {number} left
 * @param {number} top
 */
function inkOf({width, data}, left, top) {
    const ink = [];
    for (let pixel = 0; 4 * pixel < data.length; ++pixel) {
        if (data[4 * pixel + 3] > 0)
            ink.push(left + pixel % width, top + Math.floor(pixel / width), ...data.subarray(4 * pixel, 4 * pixel + 4));
    }
    return ink.join();
}

/**
 * The copies that have a frame or a shape, in drawing order.
 * @param {Project} project
 * @param {Sample} pose
 */
function expectedDrawings({json}, pose) {
    const poses = new Map(Object.entries(pose.nodes).map(([name, node]) => [name, copiesOf(node)]));
    const copiesNamed = (/** @type {string} */ name) => poses.get(name) ?? [];
    /** @type {(name: string, copy: number) => {shown: boolean, opacity: number}} */
    const inherited = (name, copy) => {
        const {visible, opacity} = copiesNamed(name)[copy];
        const parent = json.nodes.find(node => node.name === name)?.parent;
        const above = parent === undefined ? {shown: true, opacity: 1}
            : inherited(parent, Math.floor(copy * copiesNamed(parent).length / copiesNamed(name).length));
        return {shown: visible && above.shown, opacity: Math.min(Math.max(opacity, 0), 1) * above.opacity};
    };
    return inDrawOrder(json, pose.nodes).map(({node: {name, shape}, pose: own, copy}) => ({...own, ...inherited(name, copy), name, shape}))
        .filter(({frame, shape}) => frame !== null || shape);
}

/** Compares what a page draws with `fliptween sample`, the project's frames and the stage's pixels. */
export class DrawingChecker {
    #position;
    #opacity;
    #color;
    #pixels;
    /** @type {Map<Project, Map<string, {image: Picture, pivot: number[]}>>} */
    #frames = new Map();

    /** @param {string} format */
    constructor(format) {
        this.#position = new Gauge(`${format}: position, px`, positionLimit);
        this.#opacity = new Gauge(`${format}: opacity`, 0.01);
        this.#color = new Gauge(`${format}: tint, levels of 255`, 3);
        this.#pixels = new Gauge(`${format}: differing pixels, %`, 1);
    }

    /** @param {Project} project */
    #framesOf(project) {
        let frames = this.#frames.get(project);
        if (!frames) {
            const folder = exportProject(project.file, 'frames', 'frames').file;
            const files = fs.readdirSync(folder).sort();
            frames = new Map(project.json.sheets.flatMap(sheet => sheet.frames).map(({name, pivot}, index) => {
                const image = readPng(path.join(folder, files[index]));
                return [name, {image, pivot: pivot ?? [image.width / 2, image.height / 2]}];
            }));
            this.#frames.set(project, frames);
        }
        return frames;
    }

    /**
     * The sprite has the frame's pixels, about the frame's pivot. Their clear borders may differ.
     * @param {Project} project
     * @param {string} name Of the frame.
     * @param {Drawing} drawing
     * @param {Picture[]} pictures
     */
    #showsFrame(project, name, {box: [left, top, width, height], sprite}, pictures) {
        const frame = this.#framesOf(project).get(name);
        assert.ok(frame && sprite);
        const shown = crop(pictures[sprite.picture], sprite.x, sprite.y, width, height);
        return inkOf(shown, left, top) === inkOf(frame.image, -frame.pivot[0], -frame.pivot[1]);
    }

    /**
     * @param {Project} project
     * @param {Animation} animation
     * @param {Drawing[][]} seen At each of `probeTimesOf(animation)`.
     * @param {Picture[]} pictures
     */
    checkPoses(project, animation, seen, pictures) {
        const [originX, originY] = project.json.stage.origin;
        const checkedSprites = new Set();
        sample(project.file, animation.name, probeTimesOf(animation)).forEach((pose, step) => {
            const expected = expectedDrawings(project, pose);
            // A rig is baked first, which numbers its copies.
            assert.deepEqual(seen[step].map(({name}) => name.replace(/#\d+$/, '')), expected.map(({name}) => name.replace('\u0001', '\ufffd')));
            expected.forEach(({name, shown, world, opacity, tint, frame, shape}, index) => {
                const drawing = seen[step][index];
                const where = `${project.name}, ${animation.name}, ${name} at ${pose.time.toFixed(4)}`;
                assert.equal(drawing.shown, shown, where);
                if (!shown)
                    return;
                const placed = [...world.slice(0, 4), world[4] + originX, world[5] + originY];
                this.#position.check(matrixDistance(drawing.matrix, placed), where);
                this.#opacity.check(Math.abs(drawing.opacity - opacity), where);
                const base = channelsOf(frame === null && shape?.color || '#ffffff');
                const levels = channelsOf(tint).map((level, c) => Math.abs(level * base[c] / 255 - drawing.color[c]));
                this.#color.check(Math.max(...levels), where);
                const key = JSON.stringify([frame, drawing.box, drawing.sprite]);
                if (frame !== null && !checkedSprites.has(key))
                    assert.ok(this.#showsFrame(project, frame, drawing, pictures), `${where} should show ${frame}`);
                checkedSprites.add(key);
            });
        });
    }

    /**
     * @param {Project} project
     * @param {Animation} animation
     * @param {Page} page It shows each of `timesOf(animation)` in its `cellOf`.
     */
    async checkPixels(project, animation, page) {
        const sheet = await screenshot(page);
        if (process.env.FLIPTWEEN_KEEP)
            writePng(path.join(newFolder(), `${project.name}-screenshot.png`), sheet);
        referencePictures(project, animation).forEach((expected, index) => {
            const {x, y} = cellOf(project, index);
            const actual = crop(sheet, x, y, expected.width, expected.height);
            const share = differingShare(actual, expected, {levels: 8, reach: 1});
            this.#pixels.check(100 * share, `${project.name}, ${animation.name}, picture ${index}`);
        });
    }
}

/** @param {string} address A `data:` URL of a PNG. */
export function pictureAt(address) {
    assert.match(address, /^data:image\/png;base64,/);
    return readPng(Buffer.from(address.slice(address.indexOf(',') + 1), 'base64'));
}
