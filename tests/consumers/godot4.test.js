// The `godot` export in Godot 4, which `scripts/get-godot4` unpacks.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {describe, test} from 'node:test';

import {Comparer} from './godot/compare.js';
import {Game} from './godot/engine.js';
import {blinker, fighter, fighterMixes} from './godot/fighter-mixes.js';
import {testInAGame} from './godot/in-a-game.js';
import {during, playMixes} from './godot/mixes.js';
import {shared, variantOf} from './godot/variants.js';
import {differingShare, fox, Gauge, laterTimesOf, newFolder, projects, referencePictures, rig, root, sample, sampleSteps,
    timesOf} from './harness/index.js';

/** @import {Play, Played} from './godot/engine.js' */
/** @import {Mix} from './godot/mixes.js' */
/** @import {Animation, Project} from './harness/projects.js' */

/** @param {string} name */
const inGodot = name => name.replace(/[/:,[]/g, '_');
/** @param {Project} project */
const sceneOf = project => `res://${project.name}.tscn`;

const all = [...new Map([...projects, fighter].map(project => [project.name, project])).values()];
const exported = shared(() => {
    const game = new Game(4);
    return {game, messages: new Map([...all, blinker].map(project => [project.name, game.add(project.file, sceneOf(project))]))};
});

describe('poses', () => {
    /** @param {Animation} animation */
    const timesIn = animation => [...timesOf(animation), ...laterTimesOf(animation)];
    /** @type {{project: Project, skins?: string[]}[]} */
    const runs = [...all.map(project => ({project})), ...[['arctic'], ['arctic', 'ranger'], ['ranger', 'arctic']].map(skins => ({project: fox, skins}))];
    /** @type {() => Played[]} */
    const results = shared(() => exported().game.probe(runs.map(({project, skins}) => ({path: sceneOf(project), plays: project.json.animations.map(each => ({
        animation: inGodot(each.name), steps: timesIn(each).map((time, i, times) => time - (times[i - 1] ?? 0)), looks: true, follows: false, skins}))}))));
    runs.forEach(({project, skins}, run) => test(`${project.name}${skins ? ` in ${skins}` : ''}`, () => {
        const {plays, autoplay} = results()[run];
        const {animations} = project.json;
        assert.equal(autoplay, inGodot(animations[0].name));
        const comparer = new Comparer(exported().game, project);
        animations.forEach((animation, index) => sample(project.file, animation.name, timesIn(animation), skins).forEach(({time, nodes}, step) =>
            comparer.checkView(plays[index][step].view, nodes, `${project.name}, ${animation.name} at ${time.toFixed(3)}`)));
    }));
});

test('events fire once, in order, at 60 steps a second', () => {
    const delay = new Gauge('godot: an event’s delay, steps', 1);
    /** @type {(steps: {events: string[]}[]) => {name: string, step: number}[]} */
    const fired = steps => steps.flatMap(({events}, step) => events.map(name => ({name, step})));
    /** @type {(animation: Animation) => Play} */
    const playOf = ({name, duration}) => ({animation: inGodot(name), steps: Array(Math.ceil(60 * duration * 4) + 2).fill(1 / 60), looks: false, follows: false});
    const eventful = all.filter(({json}) => /"events"|"impactEvent"/.test(JSON.stringify(json)));
    /** @type {Played[]} */
    const results = exported().game.probe(eventful.map(project => ({path: sceneOf(project), plays: project.json.animations.map(playOf)})));
    let count = 0;
    eventful.forEach((project, index) => {
        const {animations} = project.json;
        const alone = variantOf(project, 'alone', {animations: animations.map(each => ({...each, next: undefined})), machines: undefined});
        animations.forEach((animation, play) => {
            const where = `${project.name}, ${animation.name}`;
            const actual = fired(results[index].plays[play]);
            const expected = fired(sampleSteps(alone.file, animation.name, playOf(animation).steps));
            assert.deepEqual(actual.map(event => event.name), expected.map(event => event.name), where);
            expected.forEach(({step}, i) => delay.check(Math.abs(actual[i].step - step), where));
            count += expected.length;
        });
    });
    assert.ok(count > 100);
});

describe('fades and layers', () => {
    /** @type {Mix[]} */
    const tours = all.filter(({json}) => json.animations.length > 1 && json.animations.every(({name}) => name === inGodot(name))).map(project => ({
        name: `${project.name}, from each animation to the next`, project, isRough: true,
        // None reaches its end, where Godot would drop the fade.
        calls: project.json.animations.flatMap(({name, duration}) => [{do: 'play', animation: name, fade: 0.11}, ...during(Math.min(0.8 * duration, 0.25))]),
    }));
    const mixes = [...fighterMixes, ...tours];
    const checks = shared(() => playMixes(exported().game, mixes));
    mixes.forEach(({name}, index) => test(name, () => checks()[index]()));
});

describe('pictures', () => {
    const pixels = new Gauge('godot: pixels that differ, %', 0.5);
    const drawn = shared(() => exported().game.pictures(all.flatMap(project => project.json.animations.map(animation =>
        ({path: sceneOf(project), stage: project.json.stage, animation: inGodot(animation.name), times: timesOf(animation).filter(isDrawn)})))));
    /** @type {(_: unknown, index: number) => boolean} */
    const isDrawn = (_, index) => index % 4 === 1;
    let count = 0;
    for (const project of all) {
        const first = count;
        count += project.json.animations.flatMap(animation => timesOf(animation).filter(isDrawn)).length;
        test(project.name, () => project.json.animations.flatMap(animation => referencePictures(project, animation).filter(isDrawn)).forEach((expected, index) =>
            pixels.check(100 * differingShare(drawn()[first + index], expected, {levels: 8, reach: 1}), `${project.name}, picture ${index}`)));
    }
});

describe('in a game', testInAGame);

test('the export warns of what it leaves out', () => {
    const {messages} = exported();
    assert.equal(messages.get(fox.name), '');
    assert.match(messages.get(rig.name) ?? '', /points and boxes of these are left out: tall, bare/);
    assert.match(messages.get(fighter.name) ?? '', /machines: body, arms, impact\. .*fliptween addon/);
    assert.match(messages.get(fighter.name) ?? '', /chases of: “pet”, “cart”, “cloud”\. .*fliptween addon/);
});

test('every kind of sound is imported', () => {
    const folder = `${root}/tests/fuzz/seeds/sound`;
    const file = `${newFolder()}/sounds.flip.json`;
    fs.writeFileSync(file, JSON.stringify({format: 'fliptween', version: 2, animations: [{name: 'a', duration: 1}],
        sounds: fs.readdirSync(folder).map(name => ({name, file: `${folder}/${name}`}))}));
    const game = new Game(4);
    game.add(file, 'res://sounds.tscn');
    assert.equal(game.pictures([{path: 'res://sounds.tscn', stage: fighter.json.stage, animation: 'a', times: [0]}]).length, 1);
});
