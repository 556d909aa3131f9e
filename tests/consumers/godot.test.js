import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {Comparer} from './godot/compare.js';
import {Game} from './godot/engine.js';
import {codeBlocks, exportProject, features, flatProjects, Gauge, hostileNames, laterTimesOf, loadProject, newFolder, projects, rig, sample,
    sampleSteps, timesOf, writePng} from './harness/index.js';

/** @import {Clip, Play, Played} from './godot/engine.js' */
/** @import {Animation, Project} from './harness/projects.js' */

/** @param {string} name */
const inGodot = name => name.replace(/[/:,[]/g, '_');

/**
 * Saves a project that uses the sheet of `features`.
 * @param {object} parts
 */
function projectOf(parts) {
    const file = path.join(newFolder(), 'made.flip.json');
    const sheets = features.json.sheets.map(sheet => ({...sheet, image: path.join(path.dirname(features.file), sheet.image)}));
    fs.writeFileSync(file, JSON.stringify({format: 'fliptween', version: 2, stage: features.json.stage, sheets, ...parts}));
    return loadProject(file);
}

/** @type {(animation: string, times: number[]) => Play} */
const lookingAt = (animation, times) =>
    ({animation: inGodot(animation), steps: times.map((time, i) => time - (times[i - 1] ?? 0)), looks: true, follows: false});

/**
 * Plays every animation through `times`, and compares each pose.
 * @param {Project} project
 * @param {(animation: Animation) => number[]} times
 * @param {{tolerance?: number, gauge?: Gauge}} [options]
 */
function checkPoses(project, times, {tolerance, gauge} = {}) {
    const game = new Game();
    const scene = `res://any where/бег/${project.name}.tscn`;
    game.add(project.file, scene, tolerance ? {tolerance} : {});
    const {animations} = project.json;
    /** @type {Played[]} */
    const [{plays, autoplay}] = game.probe([{path: scene, plays: animations.map(each => lookingAt(each.name, times(each)))}]);
    assert.equal(autoplay, inGodot(animations[0].name));
    const comparer = new Comparer(game, project);
    animations.forEach((animation, index) => sample(project.file, animation.name, times(animation)).forEach(({time, nodes}, step) =>
        comparer.checkView(plays[index][step].view, nodes, `${project.name}, ${animation.name} at ${time.toFixed(3)}`, gauge)));
}

/** @param {Animation} animation */
const throughTwoPasses = animation => [...timesOf(animation), ...laterTimesOf(animation)];

describe('godot3 plays as Fliptween does', () => {
    for (const project of flatProjects)
        test(project.name, () => checkPoses(project, throughTwoPasses));

    test('with its own curves, which no tolerance loosens', () => {
        const powers = ['Quad', 'Cubic', 'Quart', 'Quint'].flatMap(family => ['In', 'Out', 'InOut'].map(side => `ease${side}${family}`));
        const eases = [...powers, 'easeInBack', 'easeOutBack(3)', 'easeInOutBack', 'bezier', 'ease-out', 'cubic-bezier(0.3, -0.5, 0.6, 1.6)', 'hold'];
        /** @param {string} ease */
        const curve = ease => ({keys: [{time: 0, value: 0, ease}, {time: 0.7, value: 1, ease: ease.replace(/.*Back.*/, 'easeInOutQuad')},
            {time: 1.2, value: 0.4, ease: 'linear'}, {time: 1.6, value: 0.1}]});
        const tracks = eases.flatMap(node => [
            {node, property: 'x', curve: curve(node), gain: -90, offset: 4, speed: 2, delay: 0.1, add: true},
            {node, property: 'rotation', curve: curve(node), gain: 400, speed: 1.6},
            {node, property: 'scale', curve: curve(node), offset: 1, speed: 1.6},
        ]);
        const project = projectOf({
            nodes: eases.map(name => ({name, x: 7, scale: 2, scaleY: 0.5, flipX: true, path: 'M3 4 L9 9', frame: 'small'})),
            animations: ['once', 'loop', 'pingpong'].map(loop => ({name: loop, loop, duration: 1, tracks})),
        });
        checkPoses(project, throughTwoPasses, {tolerance: 100, gauge: new Gauge('godot3: position by its own curves, px', 0.01)});
    });

    test('when steps land on jumps and seams, and parts of branches are drawn in turn', () => {
        /** @type {(...values: unknown[]) => object} */
        const steps = (...values) => ({keys: values.map((value, i) => ({time: i / 10, value, ease: 'hold'}))});
        const nodes = [{name: 'Sprite', parent: 'arm', frame: 'trimmed'}, {name: 'AnimationPlayer', x: 9, frame: 'plain'},
            {name: 'arm', parent: 'body', x: 20, frame: 'turned'}, {name: 'body-layer', y: 5, frame: 'small'},
            {name: 'body', rotation: 30, frame: 'trimmed'}, {name: 'empty', parent: 'arm'}, {name: 'late', parent: 'empty', y: 8}];
        const tracks = [{node: 'body', property: 'x', curve: {wave: {shape: 'saw', period: 0.25}}, gain: 50},
            {node: 'body', property: 'visible', curve: steps(true, false, true)},
            {node: 'arm', property: 'flipX', curve: steps(false, false, false, true)},
            {node: 'arm', property: 'scaleX', curve: {formula: '1 + t'}},
            {node: 'late', property: 'frame', curve: steps('plain', 'small', 'trimmed', 'turned')}];
        const animations = [{name: 'loop', loop: 'loop', duration: 0.5, tracks}, {name: 'still', duration: 0},
            {name: 'once', duration: 0.25, tracks}];
        checkPoses(projectOf({nodes, animations}), () => Array.from({length: 70}, (_, frame) => frame / 60));
    });

    test('with frames on several pages', () => {
        const image = path.join(newFolder(), 'wide.png');
        writePng(image, {width: 4100, height: 2, data: Uint8Array.from({length: 4 * 4100 * 2}, (_, i) => i % 251)});
        const frames = [{name: 'wide', rect: [0, 0, 4100, 1]}, {name: 'dot', rect: [7, 1, 3, 1], pivot: [-2.25, 9.5]},
            {name: 'twin', rect: [7, 1, 3, 1]}];
        const nodes = frames.map(({name}) => ({name, frame: name}));
        checkPoses(projectOf({sheets: [{name: 's', image, frames}], nodes, animations: [{name: 'a', duration: 1}]}), () => [0]);
    });

    test('with next and cross-fades', () => {
        /** @type {(name: string, x: number, more: object) => object} */
        const standing = (name, x, more) => ({name, duration: 0.5, tracks: [{node: 'n', property: 'x', curve: {keys: [{time: 0, value: x}]}}], ...more});
        const game = new Game();
        const steps = Array(256).fill(1 / 256);
        for (const [own, fade] of [[undefined, 0.25], [0.125, 0.125], [0, 0]]) {
            const animations = [standing('a', 0, {next: 'b "2"'}), standing('b "2"', 1, {fade: own})];
            game.add(projectOf({fade: 0.25, nodes: [{name: 'n', frame: 'small'}], animations}).file, 'res://n.tscn');
            /** @type {Played[]} */
            const [{plays: [played]}] = game.probe([{path: 'res://n.tscn', plays: [{animation: 'a', steps, looks: true, follows: true}]}]);
            assert.equal(played.at(-1)?.animation, 'b "2"');
            played.forEach(({view}, step) => {
                const since = (step + 1) / 256 - 0.5;
                const expected = since <= 0 ? 0 : Math.min(since / (fade ?? 0), 1);
                // Godot's fade is one step behind.
                assert.ok(Math.abs(view.art[0].matrix[4] - expected) <= 1 / 32 + 1e-4, `fade ${own} at step ${step}`);
            });
        }
    });
});

describe('godot3, with all projects in one game', () => {
    const game = new Game();
    const messages = new Map(projects.map(project => [project, game.add(project.file, `res://${project.name}.tscn`)]));

    test('fires every event once, in order, at 60 steps a second', () => {
        const delay = new Gauge('godot3: an event’s delay, steps', 1);
        /** @type {(steps: {events: string[]}[]) => {name: string, step: number}[]} */
        const fired = steps => steps.flatMap(({events}, step) => events.map(name => ({name, step})));
        /** @type {(animation: Animation) => number[]} */
        const stepsOf = ({duration}) => Array(Math.ceil(60 * duration * 4) + 2).fill(1 / 60);
        const eventful = projects.filter(({json}) => /"events"|"impactEvent"/.test(JSON.stringify(json)));
        /** @type {Played[]} */
        const results = game.probe(eventful.map(({name, json}) => ({path: `res://${name}.tscn`, plays: json.animations.map(
            each => ({animation: inGodot(each.name), steps: stepsOf(each), looks: false, follows: false}))})));
        let count = 0;
        eventful.forEach(({name, json}, index) => {
            const alone = projectOf({...json, animations: json.animations.map(each => ({...each, next: undefined}))});
            json.animations.forEach((animation, play) => {
                const actual = fired(results[index].plays[play]);
                const expected = fired(sampleSteps(alone.file, animation.name, stepsOf(animation)));
                assert.deepEqual(actual.map(event => event.name), expected.map(event => event.name), `${name}, ${animation.name}`);
                expected.forEach(({step}, i) => delay.check(Math.abs(actual[i].step - step), `${name}, ${animation.name}`));
                count += expected.length;
            });
        });
        assert.ok(count > 100);
    });

    test('has each clip in the SpriteFrames', () => {
        const withClips = projects.filter(({json}) => json.clips?.length);
        /** @type {Clip[][]} */
        const results = game.probe(withClips.map(({name}) => ({path: `res://${name}-clips.tres`})));
        withClips.forEach((project, index) => {
            const clips = project.json.clips ?? [];
            assert.deepEqual(results[index].map(clip => clip.name).sort(), clips.map(clip => clip.name).sort());
            const tracks = clips.map(({name}) => ({node: name, property: 'frame', clip: name}));
            const {file} = projectOf({sheets: project.json.sheets, clips, nodes: clips.map(({name}) => ({name})), animations: [{name: 'a', duration: 99, tracks}]});
            const comparer = new Comparer(game, project);
            const samples = sample(file, 'a', Array.from({length: 150}, (_, i) => 0.0023 + i / 50));
            for (const {name, speed, loops, textures} of results[index]) {
                for (const {time, nodes} of samples) {
                    const beat = Math.floor(time * speed);
                    const texture = textures[loops ? beat % textures.length : Math.min(beat, textures.length - 1)];
                    comparer.checkTexture(texture, nodes[name].frame ?? '', `${project.name}, ${name} at ${time}`);
                }
            }
        });
    });

    test('warns of what it leaves out or renames', () => {
        assert.match(messages.get(features) ?? '', /chase of “hero”/);
        for (const lost of [/“order” tracks are left out of: step, sway/, /“skew”/, /skins, and leaves out: “tall”, “bare”/])
            assert.match(messages.get(rig) ?? '', lost);
        assert.match(messages.get(hostileNames) ?? '', /“a\/b:c\.d@e%f” is called “a_b_c_d_e_f”/);
        const crowd = projectOf({
            curves: [{name: 'spare', formula: 't'}],
            clips: [{name: 'long', repeat: 1e6, frames: [{frame: 'small', duration: 1, events: ['tick']}]}],
            nodes: [{name: 'n', frame: 'small', copies: {count: 1025}}],
            animations: [{name: 'a', duration: 1, tracks: [{node: 'n', property: 'x', curve: {formula: 't'}}]}],
        });
        const warnings = exportProject(crowd.file, 'godot3', 'crowd.txt').messages;
        for (const warning of [/curve “spare”/, /“long” repeats too often/, /events of the clip “long”/, /1025 properties/, /\.tscn/])
            assert.match(warnings, warning);
    });
});

test('the manual’s code runs in Godot 3', () => {
    const game = new Game();
    const [playing, clips] = codeBlocks('docs/export/godot.md', 'gdscript').filter(code => !/-> void/.test(code));
    game.add(features.file, 'res://art/hero.tscn');
    game.write('playing.gd', playing);
    game.write('clips.gd', clips);
    game.write('main.gd', fs.readFileSync(new URL('godot/manual.gd', import.meta.url), 'utf8'));
    const lines = game.run('--fixed-fps', '60', '--script', 'res://main.gd').split('\n').filter(line => /^(event|hit|frame) /.test(line));
    // In 0.5 s of `run`, the frame with the box comes up at 0.15 s and at 0.3 s. `blink` is in its second cycle.
    assert.deepEqual(lines, ['event right', 'hit target', 'event left', 'event dust', 'hit target', 'event right', 'frame 1']);
});

describe('both versions', () => {
    test('refuse a tree that is too large or deep', () => {
        const crowd = [{name: 'a', copies: {count: 400}}, {name: 'b', parent: 'a', copies: {count: 400}}];
        assert.throws(() => exportProject(projectOf({nodes: crowd}).file, 'godot', 'a.tscn'), /more than 100.?000 nodes/);
        const chain = Array.from({length: 257}, (_, i) => ({name: `n${i}`, parent: i > 0 ? `n${i - 1}` : undefined}));
        assert.throws(() => exportProject(projectOf({nodes: chain}).file, 'godot3', 'a.tscn'), /“n256” is more than 256/);
    });

    /** @type {(format: string, project: Project) => Map<string, Buffer>} */
    const filesOf = (format, project) => {
        const {folder} = exportProject(project.file, format, 'a "b" 走.tscn');
        return new Map(fs.readdirSync(folder).sort().map(name => [name, fs.readFileSync(path.join(folder, name))]));
    };

    for (const project of [features, hostileNames]) {
        test(project.name, () => {
            const [three, four] = ['godot3', 'godot'].map(format => filesOf(format, project));
            assert.deepEqual([...four.keys()], ['a "b" 走.tscn', 'a _b_ 走-clips.tres', 'a _b_ 走-sprites.png']);

            // Godot 4's scene has the nodes and regions of Godot 3's, in its own words.
            /** @type {(files: Map<string, Buffer>) => string[] | null} */
            const substance = files => String(files.get('a "b" 走.tscn'))
                .match(/^(\[node name=.*?(?= type="\w+"( parent|]))|region = .*|margin = .*)/gm);
            assert.deepEqual(substance(four), substance(three));
            for (const text of [...four.values()].slice(0, 2).map(String)) {
                assert.match(text, /^\[gd_(scene|resource type="SpriteFrames") load_steps=\d+ format=3]/);
                assert.doesNotMatch(text, /Pool\w+Array|type="(Sprite|Texture|Position2D)"|^"?anims\/|^(flags|extents|loop) =/m);
                const references = [...text.matchAll(/(Ext|Sub)Resource\((.*?)\)/g)];
                assert.notEqual(references.length, 0);
                for (const {1: kind, 2: id, index} of references)
                    assert.match(text.slice(0, index), new RegExp(`^\\[${kind.toLowerCase()}_resource .* id=(?=")${id}]$`, 'm'));
            }
        });
    }
});
