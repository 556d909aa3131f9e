// The LÖVE binding, in LÖVE: the scripted cases, pictures, the example and the manual.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {
    build, CaseChecker, chest, codeBlocks, differingShare, effects, features, findProgram, fliptween, fox, Gauge, hostileNames, newFolder, readPng,
    referencePictures, rig, root, run, scriptedCases, timesOf,
} from './harness/index.js';

/** @import {Row} from './harness/cases.js' */
/**
 * A row as the binding's calls give it. It has no list of what is drawn, which the pictures check.
 * @typedef {{node: string, copy: number, name: string}} Mark
 * @typedef {Pick<Row, 'states' | 'mirrored' | 'nodes'> & {events: {kind: string, name: string, node: string, animation: string, machine: string}[],
 *     boxes: (Mark & {corners: number[]})[], points: (Mark & {x: number, y: number})[]}} LuaRow
 */

const read = (/** @type {string} */ file) => fs.readFileSync(path.join(root, file), 'utf8');

/** @type {(value: unknown) => string} */
function luaOf(value) {
    if (Array.isArray(value))
        return `{${value.map(luaOf).join()}}`;
    if (typeof value === 'object' && value)
        return `{${Object.entries(value).map(([key, item]) => `["${key}"] = ${luaOf(item)}`).join()}}`;
    return typeof value === 'string' ? `"${[...Buffer.from(value)].map(byte => `\\${byte}`).join('')}"` : String(value ?? 'nil');
}

/** A folder with the binding and the library in it, as the manual says. */
class Game {
    folder = newFolder();

    /** @param {Record<string, string>} files */
    constructor(files) {
        fs.copyFileSync(path.join(build, 'lib/libfliptween.so'), path.join(this.folder, 'libfliptween.so'));
        // LÖVE's own handler would show the error and wait.
        const conf = 'function love.errorhandler(cause) io.stderr:write(debug.traceback(cause)) os.exit(1) end\nfunction love.conf(t) t.identity = "game" end';
        this.write({'fliptween.lua': read('core/bindings/love/fliptween.lua'), 'conf.lua': conf, ...files});
    }

    /** @param {Record<string, string>} files */
    write(files) {
        for (const [name, text] of Object.entries(files))
            fs.writeFileSync(path.join(this.folder, name), text);
    }

    /**
     * @param {string} project Its file.
     * @param {string} name
     */
    add(project, name) {
        fliptween('export', project, '--format=json', '-o', path.join(this.folder, name));
        return name;
    }

    /** @param {string} name Of a picture that the game saved. */
    picture(name) {
        return readPng(path.join(this.folder, 'saved/love/game', name));
    }

    run() {
        return run('env', `XDG_DATA_HOME=${this.folder}/saved`, 'ALSOFT_DRIVERS=null', 'SDL_VIDEODRIVER=x11', findProgram('xvfb-run'), '--auto-servernum',
            findProgram('love'), this.folder);
    }
}

/** @type {(row: LuaRow) => Row} */
function rowOf({events, states, mirrored, nodes, boxes, points}) {
    const markOf = (/** @type {Mark} */ {node, copy, name}) => ({node: copy === 0 ? node : `${node}#${copy}`, name});
    return {
        states, mirrored, nodes, drawn: [],
        events: events.map(({kind, name, node, animation, machine}) => machine ? {kind, name, machine} : {kind, name, node, animation}),
        boxes: boxes.map(box => ({...markOf(box), corners: [0, 2, 4, 6].map(at => box.corners.slice(at, at + 2))})),
        points: points.map(point => ({...markOf(point), position: [point.x, point.y]})),
    };
}

describe('LÖVE', () => {
    const cases = scriptedCases();
    const drawn = [features, rig, effects, hostileNames, fox, chest];
    const game = new Game({
        'main.lua': read('tests/consumers/native/probe.lua'),
        'curves.json': JSON.stringify({format: 'fliptween', version: 1, curves: [{name: 'triple', formula: '3 * t'}]}),
    });
    /** @type {{cases: LuaRow[][], others: Record<string, unknown> & {spring: number}}} */
    let found;
    before(() => {
        let count = 0;
        const runs = drawn.flatMap(({name, file, json: {stage, animations}}) => {
            const background = stage.background ? [...Buffer.from(stage.background.slice(1), 'hex')].map(level => level / 255) : [0, 0, 0, 0];
            const scene = game.add(file, `${name}/scene.json`);
            return animations.map(each => ({file: scene, stage, background, animation: each.name, times: timesOf(each), first: 24 * count++}));
        });
        const exported = cases.map(({file, calls}, index) => ({
            folder: `case${index}`,
            file: game.add(file, `case${index}/first.json`),
            calls: calls.map((call, at) => call.do === 'reload' ? {...call, file: game.add(call.file, `case${index}/after${at}.json`)} : call),
        }));
        game.write({'jobs.lua': `return ${luaOf({cases: exported, runs})}`});
        found = JSON.parse(game.run());
    });

    const checker = new CaseChecker('LÖVE', 1e-9);
    cases.forEach((scripted, index) => test(scripted.name, () => checker.check(scripted, found.cases[index].map(rowOf), {drawn: []})));

    const pixels = new Gauge('LÖVE: pixels that differ, %', 0.5);
    drawn.forEach((project, place) => test(`the pictures of ${project.name}`, () => {
        const first = 24 * drawn.slice(0, place).flatMap(({json}) => json.animations).length;
        project.json.animations.flatMap(animation => referencePictures(project, animation)).forEach((expected, index) => pixels.check(
            100 * differingShare(game.picture(`${first + index}.png`), expected, {levels: 8, reach: 1}), `${project.name}, picture ${index}`));
    }));

    test('sounds, saving, errors, broken files, curves and springs', () => {
        const {spring, ...others} = found.others;
        assert.deepEqual(others, {heard: true, isRestored: true, unknown: 'fly', depthAfterError: 0, unchanged: false, broken: 'chest/scene.json: line 1', mended: true,
            ease: 0.25, curve: 6});
        assert.ok(Math.abs(spring - (1 - 2 / Math.E)) < 1e-12);
    });

    test('the manual\'s runner is drawn', () => {
        const own = new Game({'main.lua': read('tests/consumers/native/drive.lua'), 'game.lua': codeBlocks('docs/export/love.md', 'lua')[0]});
        for (const name of ['art/hero.json', 'art/edited.json'])
            own.add(path.join(root, 'resources/examples/runner/runner.flip.json'), name);
        own.run();
        assert.ok(new Set(new Uint32Array(Uint8Array.from(own.picture('last.png').data).buffer)).size > 5);
    });

    const games = {example: read('resources/love-game/main.lua'), manual: codeBlocks('docs/export/love.md', 'lua')[1]};
    for (const [name, code] of Object.entries(games)) {
        test(`the ${name}'s hero runs, goes on in a live edit, and attacks`, () => {
            const own = new Game({'main.lua': read('tests/consumers/native/drive.lua'), 'game.lua': code});
            const file = path.join(own.folder, own.add(path.join(root, 'resources/examples/hero/hero.flip.json'), 'art/hero.json'));
            own.write({'art/edited.json': fs.readFileSync(file, 'utf8').replaceAll('"attack1"', '"strike"')});
            assert.deepEqual(own.run().trim().split('\n').slice(0, 4), ['idle', 'move', 'strike', 'idle']);
            const {data} = own.picture('last.png');
            assert.ok(new Set(new Uint32Array(Uint8Array.from(data).buffer)).size > 5);
        });
    }
});
