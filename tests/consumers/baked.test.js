// The `json` export in the runtime, and the `baked` one in the shipped player and the manual's.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {pathToFileURL} from 'node:url';
import vm from 'node:vm';
import {
    codeBlocks, copiesOf, exportProject, features, fliptween, Gauge, laterTimesOf, matrixDistance, newFolder, positionLimit,
    projects, referencePictures, rig, sample, sampleSteps, timesOf,
} from './harness/index.js';

/** @import {NodePose} from './harness/program.js' */

const {folder, file: featuresFile} = exportProject(features.file, 'javascript', 'hero.json');
fs.writeFileSync(path.join(folder, 'package.json'), '{"type": "module"}');
fs.writeFileSync(path.join(folder, 'manual.js'), codeBlocks('docs/export/baked.md', 'js')[0]);
/** @type {typeof import('../../resources/player/fliptween.js')} */
const {packColor, Player, Pose, Scene} = await import(pathToFileURL(path.join(folder, 'fliptween.js')).href);
/** @type {{poseOf: (file: unknown, animation: unknown, time: number) => (NodePose & {name: string})[]}} */
const {poseOf} = await import(pathToFileURL(path.join(folder, 'manual.js')).href);

/** @param {string} file */
const readJson = file => JSON.parse(fs.readFileSync(file, 'utf8'));

/**
 * Each copy under the name that baking gives it.
 * @param {Record<string, NodePose>} nodes
 */
function bakedNodes(nodes) {
    return Object.entries(nodes).flatMap(([name, node]) =>
        copiesOf(node).map((copy, index) => ({...copy, name: index === 0 ? name : `${name}#${index}`})));
}

/** @type {(a: number, b: string) => number} The largest difference of a channel, in levels of 255. */
const colorDistance = (a, b) => Math.max(...[0, 8, 16].map(
    shift => Math.abs((a >> shift & 255) - (parseInt(b.slice(1), 16) >> shift & 255))));

/**
 * @param {InstanceType<typeof Pose>} pose
 * @param {Record<string, NodePose>} nodes
 * @param {Gauge} gauge
 * @param {string} place
 */
function comparePose(pose, nodes, gauge, place) {
    for (const expected of bakedNodes(nodes)) {
        const node = pose.node(expected.name);
        const where = `${place}, ${expected.name}`;
        gauge.check(matrixDistance(node.world, expected.world), where);
        assert.deepEqual([node.frame?.name ?? null, node.visible], [expected.frame, expected.visible], where);
        assert.ok(Math.abs(node.opacity - expected.opacity) <= 0.005, where);
        assert.ok(colorDistance(packColor(node.tint), expected.tint) <= 2, where);
    }
}

describe('every project', () => {
    const position = new Gauge('baked, in the JavaScript player: position, px', positionLimit);
    const manual = new Gauge('baked, in the manual\'s player: position, px', positionLimit);
    const stepped = new Gauge('the JavaScript player against the runtime, in fades: position, px', 1e-6);

    for (const project of projects) {
        test(project.name, () => {
            const game = exportProject(project.file, 'json', 'game.json').file;
            const baked = exportProject(project.file, 'baked', 'baked.json').file;
            const json = readJson(baked);
            const scene = new Scene(json);
            const pose = new Pose(scene);
            for (const [index, animation] of project.json.animations.entries()) {
                const times = [...timesOf(animation), ...laterTimesOf(animation), animation.duration, animation.duration / 2];
                const samples = sample(project.file, animation.name, times);
                assert.deepEqual(sample(game, animation.name, times), samples);
                assert.deepEqual(referencePictures({...project, file: game}, animation), referencePictures(project, animation));
                for (const {time, nodes} of samples) {
                    const where = `${project.name}, ${animation.name} at ${time}`;
                    comparePose(pose.sample(animation.name, time), nodes, position, where);
                    const fromManual = new Map(poseOf(json, json.animations[index], time).map(node => [node.name, node]));
                    for (const {name, world, frame, tint} of bakedNodes(nodes)) {
                        const node = fromManual.get(name) ?? assert.fail(name);
                        manual.check(matrixDistance(node.world, world), `${where}, ${name}`);
                        assert.equal(node.frame, frame, where);
                        assert.ok(colorDistance(parseInt(node.tint.slice(1), 16), tint) <= 2, where);
                    }
                }

                // Onto the seam, through what follows in small steps, over several passes at once, and back.
                const steps = [0, 0.5, 0.5, ...Array(12).fill(0.043), 2.61, -0.3, -1.27, 0.11].map(share => share * animation.duration);
                const original = sampleSteps(project.file, animation.name, steps);
                const player = new Player(scene);
                player.stopMachines();
                player.play(animation.name);
                sampleSteps(baked, animation.name, steps).forEach((expected, step) => {
                    const where = `${project.name}, ${animation.name}, step ${step}`;
                    const events = player.advance(steps[step]).filter(({kind}) => kind === 'named').map(({name}) => name);
                    assert.deepEqual([events, player.current?.animation], [original[step].events, original[step].animation], where);
                    assert.ok(Math.abs(Number(player.current?.time) - expected.time) < 1e-9, where);
                    comparePose(player.pose(), expected.nodes, stepped, where);
                });
            }
        });
    }
});

describe('the player', () => {
    const scene = new Scene(readJson(featuresFile));

    /** Each animation holds the node "n" at one x. */
    function heldPlayer() {
        /** @type {(property: string, value: number | boolean) => {node: string, property: string, curve: any}} */
        const held = (property, value) => ({node: 'n', property, curve: {keys: [{time: 0, value, ease: 'hold'}]}});
        return new Player(new Scene({
            format: 'fliptween', version: 1, stage: scene.stage, fade: 1, nodes: [{name: 'n', x: 10}], animations: [
                {name: 'left', duration: 9, loop: 'loop', tracks: [held('x', -30)], events: [{time: 0.1, name: 'step'}]},
                {name: 'right', duration: 9, loop: 'loop', tracks: [held('x', 50), held('flipX', true)]},
                {name: 'kick', duration: 2, fade: 0, tracks: [held('x', 13), held('visible', false)]},
            ],
        }));
    }
    /** @param {InstanceType<typeof Player>} player */
    const stateOf = player => (({x, scaleX, visible}) => [x, scaleX, visible])(player.pose().node('n'));

    test('cross-fades, also from the middle of a fade, and silences what leaves', () => {
        const player = heldPlayer();
        player.play('left');
        player.play('right');
        assert.deepEqual(player.advance(0.25).map(({kind, animation}) => `${kind} ${animation}`), ['interrupted left']);
        assert.deepEqual(stateOf(player), [-10, 1, true]);
        player.advance(0.5);
        assert.deepEqual(stateOf(player), [30, -1, true]);
        player.play('kick', {fade: 2});
        player.advance(1);
        assert.deepEqual(stateOf(player), [(30 + 13) / 2, 1, false]);
    });

    test('blends, and adds a layer until it ends', () => {
        const player = heldPlayer();
        const left = player.blend('left', {fade: 0, weight: 0.5});
        assert.deepEqual(stateOf(player), [-10, 1, true]);
        player.blend('right', {fade: 0, weight: 1.5});
        player.layer('kick');
        assert.deepEqual(stateOf(player), [30 + 3, -1, false]);
        player.stop(left);
        player.advance(2);
        assert.deepEqual(stateOf(player), [50, -1, true]);
    });

    test('tells listeners, who may play, until they leave', () => {
        const player = heldPlayer();
        /** @type {string[]} */
        const heard = [];
        const leave = player.on('step', ({animation}) => heard.push(animation));
        player.onFinished(() => player.play('left'));
        player.play('kick');
        player.advance(2);
        player.paused = true;
        player.advance(99);
        Object.assign(player, {paused: false, speed: 2}).advance(5);
        leave();
        player.advance(9);
        assert.deepEqual(heard, ['left', 'left']);
    });

    /** "tick" and "tock" last half a second each, and follow each other. */
    function clockPlayer() {
        return new Player(new Scene({format: 'fliptween', version: 1, stage: scene.stage, animations: [
            {name: 'tick', duration: 0.5, next: 'tock'}, {name: 'tock', duration: 0.5, next: 'tick'},
        ]}));
    }
    /**
     * A step that never returns would block the test runner's own timeout.
     * @type {(player: InstanceType<typeof Player>, seconds: number) => string[]}
     */
    const endsIn = (player, seconds) => /** @type {ReturnType<typeof player.advance>} */ (
        vm.runInNewContext('player.advance(seconds)', {player, seconds}, {timeout: 60_000})
    ).map(({kind, animation}) => `${kind} ${animation}`);

    test('finishes a play that stands at its end, however slow it is', () => {
        for (const speed of [-1, -1e-300, -Number.MIN_VALUE]) {
            const player = clockPlayer();
            player.play('tick').speed = speed;
            assert.deepEqual(endsIn(player, 0.1), ['finished tick']);
        }
        const slow = Object.assign(clockPlayer(), {speed: 1e-300});
        assert.equal(slow.play('tick', {speed: -1e-300}).time, 0.5);
    });

    test('starts what follows at the end that the step moves away from', () => {
        // Two reversals make a step forwards. "tick" starts at its end, as the player was reversed then.
        const reversed = Object.assign(clockPlayer(), {speed: -1});
        reversed.play('tick');
        assert.deepEqual(endsIn(reversed, -1.125), ['finished tick', 'finished tock', 'finished tick']);
        assert.deepEqual([reversed.current?.animation, reversed.current?.time], ['tock', 0.125]);

        // "tick" runs forwards by its own reversal, which "tock" lacks.
        const player = clockPlayer();
        player.play('tick', {speed: -1, start: 0});
        assert.deepEqual(endsIn(player, -0.625), ['finished tick']);
        assert.deepEqual([player.current?.animation, player.current?.time], ['tock', 0.375]);
    });

    test('wears skins, whose points carry the riders', () => {
        const player = new Player(new Scene(readJson(exportProject(rig.file, 'baked', 'rig.json').file)));
        const gauge = new Gauge('skins, in the JavaScript player: position, px', positionLimit);
        const {name} = rig.json.animations[0];
        for (const skins of [['tall'], ['bare'], ['bare', 'tall'], []]) {
            for (const {time, nodes} of sample(rig.file, name, [0.11, 0.41, 0.57], skins)) {
                player.play(name, {fade: 0, start: time});
                player.clearSkins();
                skins.forEach(skin => player.setSkin(skin));
                comparePose(player.pose(), nodes, gauge, `[${skins}] at ${time}`);
            }
        }
        assert.throws(() => player.setSkin('gold'), /no skin named "gold"/);
        const pose = new Pose(player.scene);
        const {x, y} = pose.pointDirection('hero', 'hand') ?? assert.fail();
        assert.ok(Math.hypot(x - Math.sqrt(3) / 2, y - 0.5) < 1e-12);
        assert.deepEqual(pose.point('hero', 'hand'), {x: 52 + 15 - 8, y: -12 + 4 - 16});
    });

    test('finds points and boxes', () => {
        // The hero is at (5, -6) on the frame "plain", and 0.175 s into "run" on "trimmed". Both pivot at (8, 16).
        const pose = new Pose(scene);
        assert.deepEqual([pose.point('hero', 'hand'), pose.box('hero', 'hit')], [{x: 12, y: -18}, undefined]);
        assert.equal(pose.point('ghost', 'hand'), undefined);
        const {y} = pose.sample('run', 0.175).node('hero');
        assert.deepEqual(pose.box('hero', 'hit'), [{x: -1, y: y - 13}, {x: 9, y: y - 13}, {x: 9, y: y - 1}, {x: -1, y: y - 1}]);
    });

    test('reads shared curves as the runtime does', () => {
        const keys = [{time: 0.2, value: 1, out: [0.1, 30]}, {time: 0.7, value: 90, in: [-0.1, 10]}];
        const curves = ['hold', 'loop', 'pingpong', 'offset', 'linear'].map(name => ({name, before: name, after: name, keys}));
        const file = path.join(newFolder(), 'curves.flip.json');
        fs.writeFileSync(file, JSON.stringify({
            format: 'fliptween', version: 1, curves, nodes: curves.map(({name}) => ({name})),
            animations: [{name: 'a', duration: 6, tracks: curves.map(({name}) => ({node: name, property: 'x', curve: name, delay: 3}))}],
        }));
        const baked = new Scene(readJson(exportProject(file, 'baked', 'curves.json').file));
        for (const {time, nodes} of sample(file, 'a', Array.from({length: 121}, (_, index) => index / 20))) {
            for (const {name} of curves)
                assert.ok(Math.abs(baked.curve(name)(time - 3) - nodes[name].x) <= 0.05, `${name} at ${time - 3}`);
        }
    });

    test('refuses what it cannot play, and is unchanged by that', () => {
        assert.throws(() => new Scene(readJson(features.file)), /not baked/);
        assert.throws(() => new Scene(JSON.parse('{"frames": {}}')), /not a Fliptween file/);
        assert.throws(() => scene.curve('constructor'), /no curve named "constructor"/);
        const player = heldPlayer();
        player.play('left');
        assert.throws(() => player.play('fly'), /no animation named "fly"/);
        assert.throws(() => player.play('right', {fade: -1}), /a fade/);
        assert.throws(() => player.advance(NaN), /a step/);
        assert.deepEqual([player.advance(0.05), stateOf(player)], [[], [-30, 1, true]]);
    });

    test('has a sound example in the manual', () => {
        const file = path.join(folder, 'frog.json');
        fs.writeFileSync(file, codeBlocks('docs/export/baked.md', 'json')[0]);
        fs.copyFileSync(path.join(folder, 'hero-frames.png'), path.join(folder, 'frog-frames.png'));
        fliptween('check', file);
        assert.ok(Math.abs(new Pose(new Scene(readJson(file))).sample('hop', 0.3).node('frog').y + 10) < 1e-9);
    });
});
