// The Godot add-on's characters, held to the runtime's poses and events and to the `png` export.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';

import {AddonGame} from './addon/game.js';
import {everyAnimation, everyChase, everyFormula, everyHold, projectFile} from './addon/more_cases.js';
import {CaseChecker, scriptedCases} from './harness/cases.js';
import {chest, differingShare, effects, exportProject, features, fox, Gauge, hostileNames, loadProject, newFolder, readPng, referencePictures, rig,
    root, sample, timesOf} from './harness/index.js';

/** @import {Row} from './harness/cases.js' */

const fighter = loadProject(path.join(root, 'tests/consumers/projects/fighter.flip.json'));
const hero = loadProject(path.join(root, 'resources/examples/hero/hero.flip.json'));
const shared = scriptedCases();
const own = [...[features, rig, effects, hostileNames, fox, chest].map(everyAnimation), everyChase(), everyFormula(), everyHold()];

const ramp = [{time: 0.2, value: 1, ease: 'linear'}, {time: 0.5, value: -3, ease: 'hold'}, {time: 0.6, value: 2, ease: 'linear'}, {time: 0.9, value: 4}];
const curves = [{name: 'pop', keys: [{time: 0, value: 0, ease: 'spring(0.5)'}, {time: 1, value: 1}]},
    ...['loop', 'pingpong', 'offset', 'linear'].map(rule => ({name: rule, keys: ramp, before: rule, after: rule}))];
const curvesFile = projectFile('curves', {
    curves,
    nodes: [{name: 'dot', chase: {spring: {duration: 0.5, bounce: 0.4}}}, ...curves.map(({name}) => ({name}))],
    // Its time 2 is the curves' time 0.
    animations: [{name: 'all', duration: 9, tracks: curves.map(({name}) => ({node: name, property: 'x', curve: name, delay: 2}))}],
});
const crowdFile = projectFile('sixty', {
    nodes: Array.from({length: 60}, (_, index) => ({name: `n${index}`, parent: index % 6 ? `n${index - 1}` : undefined, x: 5, shape: {kind: 'rectangle', size: [5, 2]}})),
    animations: [{name: 'sway', duration: 1, loop: 'loop', tracks: Array.from({length: 120}, (_, index) =>
        ({node: `n${index % 60}`, property: index < 60 ? 'rotation' : 'y', curve: {wave: {shape: 'sine'}}, gain: 9, delay: index / 120}))}],
});
const soundFolder = path.join(root, 'tests/fuzz/seeds/sound');
const soundsFile = projectFile('sounds', {sounds: fs.readdirSync(soundFolder).map(name => ({name, file: path.join(soundFolder, name)}))});

describe('the Godot add-on', () => {
    const game = new AddonGame().install();
    const files = [...new Set([...shared, ...own].map(({file}) => file)), curvesFile, crowdFile, soundsFile];
    const scenes = new Map(files.map((file, index) => [file, game.addProject(file, String(index))]));
    before(() => game.import({complaints: [/features.flip.json: warning: The curve “wind”/]}));

    describe('plays', () => {
        /** @type {Record<string, Row[]>} */
        let rows;
        before(() => {
            rows = game.ask('cases.gd', {cases: [...shared, ...own].map(({name, file, calls}) => ({name, scene: scenes.get(file),
                calls: calls.map(call => call.do === 'reload' ? {...call, file: exportProject(call.file, 'baked', 'next.json', {fitted: true}).file} : call)}))});
        });
        for (const [title, cases] of Object.entries({'Godot add-on': shared, 'Godot add-on, its own': own})) {
            const checker = new CaseChecker(title);
            for (const scripted of cases)
                test(scripted.name, () => checker.check(scripted, rows[scripted.name]));
        }
    });

    describe('draws', () => {
        const drawn = [effects, chest, rig, fighter];
        const folder = newFolder();
        /** @type {Record<string, Record<string, number>>} */
        let colors;
        before(() => {
            const runs = drawn.flatMap(({file, json}) => json.animations.map(animation =>
                ({scene: scenes.get(file), stage: json.stage, animation: animation.name, times: timesOf(animation)})));
            colors = game.ask('pictures.gd', {runs, folder, fighter: scenes.get(fighter.file)}, {draws: true});
        });

        const pixels = new Gauge('Godot add-on: pixels that differ, %', 0.5);
        drawn.forEach((project, place) => test(`the pictures of ${project.name}`, () => {
            const first = drawn.slice(0, place).flatMap(({json}) => json.animations.flatMap(timesOf)).length;
            project.json.animations.flatMap(animation => referencePictures(project, animation)).forEach((expected, index) => pixels.check(
                100 * differingShare(readPng(path.join(folder, `${first + index}.png`)), expected, {levels: 8, reach: 1}), `${project.name}, picture ${first + index}`));
        }));

        test('pixel art gains no colours when it is enlarged', () => {
            const art = readPng(path.join(path.dirname(fighter.file), 'art.png')).data;
            const known = new Set(Array.from({length: art.length / 4}, (_, index) => art.subarray(4 * index, 4 * index + 4).join()));
            assert.ok(Object.keys(colors.large).length > 2);
            assert.ok(Object.keys(colors.large).length <= known.size + 2, Object.keys(colors.large).join());
        });

        test('it sorts as one thing', () => {
            assert.deepEqual(colors.before_wall, colors.large);
            assert.deepEqual(Object.keys(colors.behind_wall), ['000000']);
        });

        test('a material on the instance reaches its art', () => {
            assert.equal(colors.green['000000'], colors.large['000000']);
            assert.deepEqual(Object.keys(colors.green).filter(color => !/^00..00$/.test(color)), []);
        });
    });

    describe('in a running game', () => {
        const times = Array.from({length: 90}, (_, index) => -1.5013 + index * 0.0471);
        /** @type {[string, string, RegExp][]} */
        const damage = [
            ['"version":2', '"version":3', /version is newer than this add-on/], ['"format":"fliptween"', '"format":7', /is not a Fliptween file/],
            ['"parent":"hero"', '"parent":"lamp"', /is its own ancestor/], ['"parent":"hero"', '"parent":"x"', /nodes\[1\].parent names "x", which does not exist/],
            ['"duration":0.8', '"duration":"long"', /animations\[1\].duration must be a number/], ['"rect":[0,0,16,16]', '"rect":[0]', /rect must be a list of 4/],
            ['"abs(vx) > 5"', '"OS.crash(vx)"', /when is not a formula/], ['"abs(vx) > 5"', `"${'('.repeat(999)}"`, /nested too deeply/],
            ['"keys":[', '"keys":[],"was":[', /must have a key/], ['"states":[', '"states":[3,', /states\[0\] must be an object/],
            ['easeOutBack', 'easeOutFront', /ease is not an ease/], ['fighter-frames.png', 'gone.png', /gone.png is missing/],
            ['fighter-frames.png', 'fighter.json', /is not a whole PNG/], ['"value":"stride"', '"value":"hop"', /names "hop"/],
            ['"duration":0.8', '"duration":1e16', /must be a number from -1e15 to 1e15/],
            ['"name":"aim up"', '"name":"aim"', /animations\[7\].name is that of an earlier one/],
            ['"name":"vy"', '"name":"vx"', /inputs\[1\].name is that of an earlier one/],
            ['"name":"climb"', '"name":"spin"', /states\[2\].name is that of an earlier one/]];
        const shuffled = [{time: 0.1, name: 'b'}, {time: 0.2, name: 'd'}, {time: 0.1, name: 'c'}, {time: 0, name: 'a'}];
        /**
         * @type {{hits: string[][], sounds: {length: number, playing: boolean[], kinds: Record<string, number>},
         *     curves: Record<string, {domain: number[], sampled: number[], resource: number[]}>, tweens: Record<string, number[]>, settling: number,
         *     not_eases: string[], extended: unknown[], bad_calls: unknown[], flood: unknown[], bad_files: string[], newcomer: number, cost: Record<string, number>,
         *     event_order: string[], live: {state: unknown[], own: unknown[], pet: number, dog: boolean, pixel: string}[]}}
         */
        let found;
        before(() => {
            const [fighterScene, heroScene, foxScene, sixty] = [fighter.file, hero.file, fox.file, crowdFile].map(file => scenes.get(file));
            const thudding = chest.json.animations.find(animation => JSON.stringify(animation).includes('"thud"'))?.name;
            found = game.ask('behaviour.gd', {fighter: fighterScene, chest: scenes.get(chest.file), thudding, sounds: scenes.get(soundsFile),
                curves: scenes.get(curvesFile), times, shuffled, damage: damage.map(change => change.slice(0, 2)), timed: {hero: heroScene, fox: foxScene, sixty}}, {complaints: [
                /no animation named "fly"/, /a weight must not be negative/, /"attack" is a trigger/, /an input must be a finite number/, /"vx" is not a trigger/,
                /no skin named "gold"/, /no node named "nobody"/, /cannot run backwards/, /stays as it was.*fighter.json: is not JSON/]});
        });

        test('a box strikes others once, on the side that it faces, and never its own body', () => {
            assert.deepEqual(found.hits, [['foot enters right', 'foot exits right'], ['foot enters left box', 'foot exits left box'], ['body enters right']]);
        });

        test('an event plays its sound', () => {
            const wav = fs.readFileSync(path.join(path.dirname(chest.file), 'thud.wav'));
            assert.ok(Math.abs(found.sounds.length - (wav.length - 44) / wav.readUInt32LE(28)) < 0.01);
            assert.deepEqual(found.sounds.playing, [false, true]);
            for (const name of fs.readdirSync(soundFolder))
                assert.ok(found.sounds.kinds[name] > 0, name);
        });

        test('it plays under a user\'s script, and as a duplicate', () => assert.deepEqual(found.extended, ['stride', 'crouch', 1]));

        test('shared curves are the runtime\'s', () => {
            const gauge = new Gauge('Godot add-on: shared curves', 0.002);
            sample(curvesFile, 'all', times.map(time => time + 2)).forEach(({nodes}, index) => {
                for (const {name, keys} of curves) {
                    const {domain, sampled, resource} = found.curves[name];
                    assert.deepEqual(domain.map(Math.fround), [keys[0].time, keys[keys.length - 1].time].map(Math.fround));
                    gauge.check(Math.abs(sampled[index] - nodes[name].x), `${name} at ${times[index]}`);
                    if (times[index] > domain[0] && times[index] < domain[1])
                        gauge.check(Math.abs(resource[index] - nodes[name].x), `${name} as a Curve at ${times[index]}`);
                }
            });
        });

        test('curves, eases and springs drive Godot\'s tweens', () => {
            const gauge = new Gauge('Godot add-on: a tween of 100 px, px', 0.15);
            const [frequency, ratio] = [2 * Math.PI / 0.5, 0.6];
            const ringing = frequency * Math.sqrt(1 - ratio ** 2);
            const left = (/** @type {number} */ t) => Math.exp(-ratio * frequency * t) * (Math.cos(ringing * t) + ratio * frequency / ringing * Math.sin(ringing * t));
            assert.ok(Math.abs(Math.abs(left(found.settling)) - 0.001) < 1e-6);
            sample(curvesFile, 'all', Array.from({length: 20}, (_, step) => 2 + (step + 1) / 20)).forEach(({nodes}, step) => {
                for (const [name, values] of Object.entries(found.tweens))
                    gauge.check(Math.abs(values[step] - 100 * (name.startsWith('spring') ? 1 - left(found.settling * (step + 1) / 20) : nodes.pop.x)), name);
            });
            assert.deepEqual(found.not_eases, []);
        });

        test('a bad call changes nothing, and an endless step is cut short', () => {
            assert.deepEqual(found.bad_calls, [[0, 0], true, 'move']);
            assert.deepEqual(found.flood, [100_000, true]);
        });

        test('a damaged file is refused with its cause', () => {
            damage.forEach(([, , cause], index) => assert.match(found.bad_files[index], cause));
        });

        test('events go by their times, whatever their order in the file', () => assert.equal(found.event_order.join(''), 'abcddcb'));

        test('live edits come in and keep its state, and a broken one changes nothing', () => {
            const [first] = found.live;
            assert.deepEqual([first.state, first.own, first.pet, first.dog], [['move', true, ['low'], 0.3], ['Parts/hero/Points/hand', 64], 30, false]);
            assert.notEqual(first.pixel, 'ff0000ff');
            const edited = {...first, pet: 44, dog: true};
            assert.deepEqual(found.live.slice(1), [edited, edited, {...edited, pet: 55}, {...edited, pet: 55, pixel: 'ff0000ff'}]);
            assert.equal(found.newcomer, -44);
        });

        test('a frame of a character is a small part of a game\'s', context => {
            for (const [name, microseconds] of Object.entries(found.cost)) {
                context.diagnostic(`A frame of ${name}: ${Math.round(microseconds)} µs`);
                assert.ok(microseconds < 8000, name);
            }
        });
    });
});
