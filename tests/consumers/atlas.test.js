// Loads atlases into PixiJS and Phaser with the manual's code, and draws them with WebGL.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {
    addressOf, codeBlocks, differingShare, exportProject, features, Gauge, hostPage, newFolder, positionLimit, projects,
    readPng, sample, useBrowser,
} from './harness/index.js';

/** @import {Project} from './harness/projects.js' */
/** @import {Options} from './harness/program.js' */

/**
 * What an engine is asked to do.
 * @typedef {object} Task
 * @property {string} key The atlas's name.
 * @property {string} folder
 * @property {string[]} code Addresses of the manual's modules. A later one's functions replace an earlier one's.
 * @property {number} width
 * @property {number} height
 * @property {{name: string, x: number, y: number}[]} stills
 * @property {string[]} clips
 * @property {number} step Milliseconds.
 * @property {number} steps
 */
/** @typedef {{name: string, place: string, left: number, top: number}} Shown `place` is on a page; the corner is from the pivot. */
/** @typedef {{png: string, stills: Shown[], clips: Shown[][]}} Result */

const galleryWidth = 700;
const steps = 60;
/** In seconds. No multiple of it is near a frame's edge. */
const step = 0.0437137;

/**
 * A project with every frame side by side, each on whole pixels, and one that plays every clip.
 * @param {Project} project
 */
function derive({file, json}) {
    const folder = newFolder();
    /** @type {(name: string, members: object) => string} */
    const save = (name, members) => {
        const sheets = json.sheets.map(sheet => ({...sheet, image: path.resolve(path.dirname(file), sheet.image)}));
        fs.writeFileSync(path.join(folder, name), JSON.stringify({format: 'fliptween', version: 2, sheets, ...members}));
        return path.join(folder, name);
    };

    const at = {x: 0, y: 0, bottom: 0};
    const frames = json.sheets.flatMap(sheet => sheet.frames).map(({name, rect, rotated, size, pivot}) => {
        const [width, height] = size ?? (rotated ? [rect[3], rect[2]] : [rect[2], rect[3]]);
        const [pivotX, pivotY] = pivot ?? [width / 2, height / 2];
        if (at.x + width > galleryWidth)
            Object.assign(at, {x: 0, y: at.bottom});
        const placed = {name, x: at.x + pivotX, y: at.y + pivotY, pivotX, pivotY};
        Object.assign(at, {x: at.x + width + 1, bottom: Math.max(at.bottom, at.y + height + 1)});
        return placed;
    });
    const stage = {width: at.y > 0 ? galleryWidth : at.x, height: at.bottom, pixelArt: true, background: '#204060'};
    const clips = (json.clips ?? []).map(clip => clip.name);
    const tracks = clips.map(clip => ({node: clip, property: 'frame', clip}));
    return {
        frames, stage, clips,
        gallery: save('gallery.json', {stage, nodes: frames.map(({name, x, y}) => ({name, frame: name, x, y}))}),
        player: save('player.json', {
            clips: json.clips, nodes: clips.map(name => ({name})), animations: [{name: 'all', duration: 9, tracks}],
        }),
    };
}

/**
 * Runs in the page.
 * @param {Task[]} tasks
 * @returns {Promise<Result[]>}
 */
async function runPixi(tasks) {
    const {Application, Container, Sprite, TextureSource, Ticker} = await import('pixi.js');
    TextureSource.defaultOptions.scaleMode = 'nearest';
    Ticker.shared.autoStart = false;
    const app = new Application();
    await app.init({autoStart: false, background: '#204060', preference: 'webgl'});

    const results = [];
    for (const task of tasks) {
        const manual = Object.assign({}, ...await Promise.all(task.code.map(address => import(address))));
        const atlas = await manual.loadAtlas(`${task.folder}/${task.key}.json`);
        /** @type {(sprite: import('pixi.js').Sprite) => Shown} */
        const read = sprite => {
            const {label = '', frame, source} = sprite.texture;
            const {x, y} = sprite.getLocalBounds();
            return {name: atlas.frames[label].name ?? label, place: `${source.uid} ${frame}`, left: x, top: y};
        };
        const gallery = new Container();
        const stills = task.stills.map(({name, x, y}) => read(gallery.addChild(new Sprite({texture: atlas.textures[name], x, y}))));
        const clips = task.clips.map(clip => {
            const sprite = manual.playClip(atlas, clip);
            return Array.from({length: task.steps}, () => {
                sprite.update({deltaTime: task.step * 60 / 1000});
                return read(sprite);
            });
        });
        app.renderer.resize(task.width, task.height);
        app.renderer.render(gallery);
        results.push({png: app.canvas.toDataURL(), stills, clips});
    }
    return results;
}

/**
 * Runs in the page.
 * @param {Task[]} tasks
 * @returns {Promise<Result[]>}
 */
async function runPhaser(tasks) {
    const {Game, WEBGL} = await import('phaser');
    /** @type {Phaser.Scene} */
    const scene = await new Promise(resolve => {
        new Game({
            type: WEBGL, width: 8, height: 8, pixelArt: true, backgroundColor: '#204060', banner: false,
            audio: {noAudio: true},
            scene: {create() { resolve(/** @type {Phaser.Scene} */ (this)); }},
        });
    });

    const results = [];
    for (const task of tasks) {
        const manual = Object.assign({}, ...await Promise.all(task.code.map(address => import(address))));
        manual.preloadAtlas(scene, task.key, task.folder);
        await new Promise(resolve => scene.load.once('complete', resolve).start());
        manual.createClips(scene, task.key);
        /** @type {(sprite: Phaser.GameObjects.Sprite) => Shown} */
        const read = sprite => {
            const {name, customData, sourceIndex, cutX, cutY, cutWidth, cutHeight} = sprite.frame;
            return {
                name: /** @type {{name?: string}} */ (customData).name ?? name,
                place: [sprite.texture.key, sourceIndex, cutX, cutY, cutWidth, cutHeight].join(),
                left: -sprite.displayOriginX, top: -sprite.displayOriginY,
            };
        };
        const stills = task.stills.map(({name, x, y}) => read(scene.add.sprite(x, y, task.key, name)));
        const clips = task.clips.map(clip => {
            const sprite = manual.playClip(scene.add.sprite(0, 0, task.key), clip);
            const shown = Array.from({length: task.steps}, () => {
                sprite.anims.update(0, task.step);
                return read(sprite);
            });
            sprite.destroy();
            return shown;
        });
        scene.scale.resize(task.width, task.height);
        const png = await new Promise(resolve => scene.game.events.once('postrender', () => resolve(scene.game.canvas.toDataURL())));
        results.push({png, stills, clips});
        scene.scale.resize(8, 8);
        for (const sprite of [...scene.children.list])
            sprite.destroy();
    }
    return results;
}

describe('atlas', () => {
    const open = useBrowser();
    const site = newFolder();
    const [pixi, phaser, pixiPages, phaserPages] = codeBlocks('docs/export/pictures.md', 'js').map((code, index) => {
        fs.writeFileSync(path.join(site, `${index}.js`), code);
        return addressOf(path.join(site, `${index}.js`));
    });

    /** @type {[Project, Options][]} */
    const variants = [
        [features, {'scale': 3, 'extrude': 2, 'padding': 0}],
        [features, {'no-trim': true, 'no-merge': true}],
        [features, {'max-size': 20}],
    ];
    const cases = [...projects.map(project => /** @type {[Project, Options]} */ ([project, {}])), ...variants].map(([project, options], index) => {
        const key = `atlas${index}`;
        const scale = Number(options.scale ?? 1);
        const derived = derive(project);
        const {folder} = exportProject(project.file, 'atlas', `${key}.json`, options);
        const hasPages = fs.existsSync(path.join(folder, `${key}-2.png`));
        assert.equal(hasPages, 'max-size' in options);
        const task = {
            key, folder: addressOf(folder), clips: derived.clips, step: step * 1000, steps,
            width: derived.stage.width * scale, height: derived.stage.height * scale,
            stills: derived.frames.map(({name, x, y}) => ({name: name === '__proto__' ? `${name}_` : name, x: x * scale, y: y * scale})),
        };
        return {
            title: `${project.name} ${JSON.stringify(options)}`, task, hasPages, scale, frames: derived.frames,
            picture: readPng(path.join(exportProject(derived.gallery, 'png', 'png', {scale}).file, 'rest_0000.png')),
            poses: sample(derived.player, 'all', Array.from({length: steps}, (_, i) => (i + 1) * step)),
        };
    });

    // All stay loaded in one game, whose table of animations they share.
    test('has characters whose clips have the same names', () => {
        const names = cases.filter(({hasPages}) => !hasPages).flatMap(({task}) => task.clips);
        assert.ok(new Set(names).size < names.length);
    });

    for (const {engine, run, code} of [
        {engine: 'PixiJS', run: runPixi, code: [pixi, pixiPages]},
        {engine: 'Phaser', run: runPhaser, code: [phaser, phaserPages]},
    ]) {
        const position = new Gauge(`atlas in ${engine}: position, px`, positionLimit);
        const levels = new Gauge(`atlas in ${engine}: a pixel's channel, levels of 255`, 2);
        test(engine, async () => {
            const page = await open(hostPage(site));
            const results = await page.evaluate(run, cases.map(({task, hasPages}) => ({...task, code: code.slice(0, hasPages ? 2 : 1)})));
            for (const [index, {title, task, scale, frames, picture, poses}] of cases.entries()) {
                const {png, stills, clips} = results[index];
                const drawn = readPng(Buffer.from(png.split(',')[1], 'base64'));
                levels.check([0, 1, 2].find(allowed => differingShare(drawn, picture, {levels: allowed}) === 0) ?? Infinity, title);

                /** @type {(shown: Shown, frame: number, where: string) => void} */
                const checkShown = ({place, left, top}, frame, where) => {
                    assert.equal(place, stills[frame].place, where);
                    position.check(Math.hypot(left + frames[frame].pivotX * scale, top + frames[frame].pivotY * scale), where);
                };
                stills.forEach((shown, frame) => checkShown(shown, frame, title));
                for (const [clip, name] of task.clips.entries()) {
                    assert.deepEqual(clips[clip].map(shown => shown.name), poses.map(pose => pose.nodes[name].frame), `${title}: ${name}`);
                    for (const shown of clips[clip])
                        checkShown(shown, frames.findIndex(frame => frame.name === shown.name), `${title}: ${name}`);
                }
            }
        });
    }
});
