// The Rust crates and the Bevy plug-in: their own tests, the scripted cases, pictures, the examples and the manual.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {built, cargo, newGame, tryCargo, workspace} from './bevy/cargo.js';
import {openGame} from './bevy/screen.js';
import {
    CaseChecker, chest, crop, differingShare, effects, examples, features, fliptween, fox, Gauge, hostileNames, newFolder, readPng, referencePictures, rig, root,
    run, scriptedCases, timesOf, writePng,
} from './harness/index.js';

/** @import {Row} from './harness/cases.js' */
/** @import {Picture} from './harness/pixels.js' */
/** @import {Project} from './harness/projects.js' */
/**
 * Pictures of one file from one camera. The character is at (x, y) from the top left. `wall` is the z of a white sprite that fills the picture.
 * @typedef {{animation: string, time: number, x: number, y: number, z: number, scale: number, wall?: number}} Arrangement
 * @typedef {{file: string, width: number, height: number, background: string, multisampled?: boolean, linear?: boolean, pictures: Arrangement[]}} Shoot
 */

const [hero, runner] = ['hero', 'runner'].map(wanted => examples.find(({name}) => name === wanted) ?? assert.fail(wanted));

/** A folder of assets, and the probe that plays them. */
class Assets {
    folder = newFolder();

    /**
     * @param {string} project Its file.
     * @param {string} name
     */
    add(project, name) {
        fliptween('export', project, '--format=json', '-o', path.join(this.folder, name));
        return name;
    }

    /**
     * @param {'cases' | 'pictures' | 'manual'} job
     * @param {unknown[]} list
     */
    probe(job, list = []) {
        fs.writeFileSync(path.join(this.folder, 'job.json'), JSON.stringify(list));
        return run(built('probe'), job, this.folder);
    }

    /**
     * @param {Shoot[]} shoots
     * @returns {Picture[][]}
     */
    draw(shoots) {
        /** @type {string[]} */
        const names = JSON.parse(this.probe('pictures', shoots));
        return shoots.map(({pictures}) => names.splice(0, pictures.length).map(name => readPng(path.join(this.folder, name))));
    }
}

/** @type {<T>(list: T[]) => T[]} A picture takes Bevy several frames, which are slow in software. */
const everyThird = list => list.filter((_, index) => index % 3 === 0);
/** @type {(picture: Picture) => number[]} Each pixel as one number. */
const pixelsOf = ({data}) => [...new Uint32Array(Uint8Array.from(data).buffer)];
/** @type {(picture: Picture, x: number, y: number) => number[]} */
const colorAt = (picture, x, y) => [...crop(picture, x, y, 1, 1).data.subarray(0, 3)];
/** @type {(picture: Picture) => Picture} */
const overBlack = ({width, height, data}) => ({width, height, data: Uint8ClampedArray.from(data, (level, at) => at % 4 === 3 ? 255 : level * data[at | 3] / 255)});

/**
 * Counts the pixels of a picture that have exactly a colour of an example's sheet. Smoothing or a wrong gamma would leave few.
 * @param {string} sheet
 */
function counterOf(sheet) {
    const palette = new Set(pixelsOf(readPng(path.join(root, 'resources/examples', sheet))));
    return (/** @type {Picture} */ picture) => pixelsOf(picture).filter(pixel => palette.has(pixel)).length;
}

describe('Bevy', () => {
    before(() => cargo(workspace, 'build', '--locked', '--workspace', '--all-targets'));

    test('the crates\' own tests', () => assert.match(cargo(workspace, 'test', '--locked', '--workspace', '--tests'), /ok\. [1-9]\d+ passed/));

    describe('scripted cases', () => {
        const cases = scriptedCases();
        /** @type {Row[][]} */
        let found;
        before(() => {
            const assets = new Assets();
            found = JSON.parse(assets.probe('cases', cases.map(({file, calls}, index) => ({
                file: assets.add(file, `case${index}/first.flip.json`),
                calls: calls.map((call, at) => call.do === 'reload' ? {...call, file: assets.add(call.file, `case${index}/after${at}.json`)} : call),
            }))));
        });
        // Bevy's steps are whole nanoseconds, and its points are 32-bit floats.
        const checker = new CaseChecker('Bevy', 2e-5);
        cases.forEach((scripted, index) => test(scripted.name, () => checker.check(scripted, found[index])));
    });

    describe('pictures', () => {
        const assets = new Assets();
        /** @type {(project: Project, file: string, scale?: number) => Shoot} */
        const shootOf = ({json: {stage: {width, height, origin, background}, animations}}, file, scale = 1) => ({
            file, width: scale * width, height: scale * height, background: background ?? '#000000',
            pictures: animations.flatMap(each => everyThird(timesOf(each)).map(time => ({animation: each.name, time, x: scale * origin[0], y: scale * origin[1], z: 0, scale}))),
        });
        /** @type {{name: string, project: Project, scale: number, shoot: () => Shoot}[]} */
        const compared = [
            ...[features, rig, effects, hostileNames, fox, chest].map(project =>
                ({name: project.name, project, scale: 1, shoot: () => shootOf(project, assets.add(project.file, `${project.name}/scene.flip.json`))})),
            {name: 'the runner\'s own two sheets, enlarged and multisampled', project: runner, scale: 4, shoot: () => {
                fs.cpSync(path.dirname(runner.file), path.join(assets.folder, 'runner'), {recursive: true});
                return {...shootOf(runner, 'runner/runner.flip.json', 4), multisampled: true};
            }},
        ];
        const swatch = (/** @type {string} */ name, /** @type {object} */ rest) => ({name, shape: {kind: 'rectangle', size: [4, 4], color: '#804020'}, ...rest});
        /** @type {Picture[][]} */
        let found;
        before(() => {
            fs.writeFileSync(path.join(assets.folder, 'swatches.flip.json'), JSON.stringify({
                format: 'fliptween', version: 2, animations: [{name: 'still', duration: 1}],
                nodes: [swatch('plain', {x: 2}), swatch('light', {x: 6, blend: 'add'}), swatch('flashed', {x: 10, flash: 0.5, flashColor: '#0000ff'})],
            }));
            const still = {animation: 'still', time: 0, x: 0, y: 2, z: 0, scale: 1};
            const swatches = {file: 'swatches.flip.json', width: 12, height: 4, background: '#404040'};
            found = assets.draw([
                ...compared.map(({shoot}) => shoot()),
                {...swatches, linear: true, pictures: [still]},
                {...swatches, pictures: [1.001, 0.999, 1.001].map(z => ({...still, z, wall: 1}))},
            ]);
        });

        const pixels = new Gauge('Bevy: pixels that differ, %', 0.5);
        compared.forEach(({name, project, scale}, place) => test(name, () => {
            project.json.animations.flatMap(animation => everyThird(referencePictures(project, animation, scale))).forEach((expected, index) => pixels.check(
                100 * differingShare(found[place][index], overBlack(expected), {levels: 8, reach: 1}), `${name}, picture ${index}`));
        }));

        test('a camera that blends in linear light keeps the colours, and adds light linearly', () => {
            const linear = (/** @type {number} */ level) => ((level / 255 + 0.055) / 1.055) ** 2.4;
            const added = [128, 64, 32].map(level => 255 * (1.055 * (linear(level) + linear(64)) ** (1 / 2.4) - 0.055));
            const colors = [2, 6, 10].flatMap(x => colorAt(found[compared.length][0], x, 2));
            [128, 64, 32, ...added, 64, 32, 143.5].forEach((level, index) => assert.ok(Math.abs(colors[index] - level) <= 1, String(colors)));
        });

        test('a still character passes behind a sprite and back as one thing', () => {
            const [white, inFront] = [[255, 255, 255], [128, 64, 32]];
            assert.deepEqual(found[compared.length + 1].map(picture => colorAt(picture, 2, 2)), [inFront, white, inFront]);
            assert.deepEqual(new Set(pixelsOf(found[compared.length + 1][1])), new Set([0xffffffff]));
        });
    });

    test('the manual\'s systems steer, hear, ride, strike and bob', () => {
        const assets = new Assets();
        [hero, runner].forEach(({name, file}) => assets.add(file, `${name}.flip.json`));
        const lines = assets.probe('manual').trim().split('\n');
        const {sword, stood, duration, coin} = JSON.parse(lines.pop() ?? '');
        assert.ok(lines.includes('step in run') && lines.includes('combo in attack1'), String(lines));
        // The first frame's hand is at (39, 47), its pivot is at (32, 60), and the hero is 4 times as large.
        assert.deepEqual(sword.slice(0, 2), [28, 52]);
        assert.deepEqual(stood, [true, false]);
        assert.equal(duration, Math.fround(0.6));
        assert.ok(Math.abs(coin[1] - (1 + Math.cos(Math.PI + 4 * Math.PI * 0.1 / 0.6))) < 1e-5, String(coin));
    });

    test('the Runner example steps, and the left arrow blends it into idle', async context => {
        const game = await openGame(context, built('examples/runner'), '640x480');
        await game.waitFor('two steps', () => game.lines().length >= 2);
        assert.equal(game.lines()[1], 'step at weight 1.00');
        const count = counterOf('runner/runner.png');
        await game.waitFor('the runner', () => count(crop(game.picture(), 208, 200, 192, 192)) > 4000);
        game.xdotool('search', '--name', 'Runner', 'windowfocus', '--sync', 'keydown', 'Left');
        await game.waitFor('idle', () => game.lines().includes('step at weight 0.00'));
    });

    test('the hero example strikes, runs and jumps', async context => {
        const game = await openGame(context, built('examples/hero'), '800x480');
        const count = counterOf('hero/hero_idle.png');
        const isAt = (/** @type {number} */ x) => count(crop(game.picture(), x - 50, 260, 100, 140)) > 1500;
        await game.waitFor('the hero', () => isAt(400));
        game.xdotool('search', '--name', 'Hero', 'windowfocus', '--sync', 'key', 'x');
        await game.waitFor('a cut', () => game.lines().includes('struck the post'));
        game.xdotool('keydown', 'Left');
        await game.waitFor('the hero at the left', () => isAt(100) || isAt(50));
        game.xdotool('keyup', 'Left', 'key', 'Up');
        await game.waitFor('a landing', () => game.lines().includes('land'));
        assert.deepEqual([...new Set(game.lines())], ['idle', 'attack1', 'struck the post', 'move', 'jump', 'fall', 'land']);
    });

    test('a new project that names the repository by a git URL builds, plays and reloads', async context => {
        const project = new Assets();
        newGame(project.folder);
        const file = path.join(project.folder, project.add(hero.file, 'assets/hero.flip.json'));
        cargo(project.folder, 'build');
        const game = await openGame(context, built('game'), '1280x720', {BEVY_ASSET_ROOT: project.folder});
        const count = counterOf('hero/hero_idle.png');
        const around = (/** @type {number} */ x) => crop(game.picture(), x - 20, 320, 40, 40);
        await game.waitFor('the hero', () => count(around(640)) > 100);
        const first = around(640);
        await game.waitFor('his next frame', () => differingShare(around(640), first) > 0.02);
        const edited = JSON.parse(fs.readFileSync(file, 'utf8'));
        edited.nodes[0].x = 200;
        fs.writeFileSync(file, JSON.stringify(edited));
        await game.waitFor('the edit', () => count(around(840)) > 100 && count(around(640)) === 0);
        const image = path.join(path.dirname(file), edited.sheets[0].image);
        const art = readPng(image);
        writePng(image, {...art, data: art.data.map((level, at) => [255, 0, 255, level][at % 4])});
        await game.waitFor('the repainted image', () => pixelsOf(around(840)).filter(pixel => pixel === 0xffff00ff).length > 100);
    });

    describe('the benchmark, with a few characters and not optimised', () => {
        const rigFile = path.join(root, 'tests/benchmarks/rig.flip.json');
        const bench = (/** @type {string} */ file) => spawnSync(built('benchmark'), [file, '5'], {encoding: 'utf8'});

        test('finds the same poses on both sides, and exits as its row says', () => {
            const {status, stdout, stderr} = bench(rigFile);
            const row = stdout.match(/^(met|MISSED) +5 of the rig in Bevy: .* times as fast as .*; target: at least 2$/m) ?? assert.fail(stdout + stderr);
            assert.equal(status, row[1] === 'met' ? 0 : 1);
        });

        test('fails on a motion that Bevy\'s side lacks', () => {
            const [skewed, file] = [JSON.parse(fs.readFileSync(rigFile, 'utf8')), path.join(newFolder(), 'rig.flip.json')];
            skewed.nodes.at(-1).skew = 2;
            fs.writeFileSync(file, JSON.stringify({...skewed, version: 2}));
            const {status, stdout} = bench(file);
            assert.match(stdout, /^MISSED .* the poses differ by 0\.\d+ px/m);
            assert.equal(status, 1);
        });
    });

    test('the build names a missing system package', () => {
        const folder = newFolder();
        fs.mkdirSync(path.join(folder, 'nlohmann'));
        fs.writeFileSync(path.join(folder, 'nlohmann/json_fwd.hpp'), '#error This stands for a header that is absent.\n');
        for (const [variables, name] of /** @type {const} */ ([[{CXX: path.join(folder, 'c++')}, 'g++'], [{CXXFLAGS: `-I${folder}`}, 'nlohmann-json3-dev']])) {
            const {status, output} = tryCargo(workspace, ['build', '--locked', '--package=fliptween-sys', `--target-dir=${folder}`], variables);
            assert.ok(status !== 0 && output.includes(`install the package ${name}.`), output);
        }
    });
});
