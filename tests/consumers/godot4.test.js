// The `godot` export in Godot 4, which `scripts/get-godot4` unpacks.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {describe, test} from 'node:test';

import {chest, differingShare, effects, fox, Gauge, newFolder, referencePictures, rig, root, sample, timesOf} from './harness/index.js';
import {Comparer} from './godot/compare.js';
import {Game} from './godot/engine.js';

/** @import {Played} from './godot/engine.js' */
/** @import {Project} from './harness/projects.js' */

/**
 * Plays every animation once through, and compares each pose.
 * @param {Project} project
 * @param {string[]} [skins]
 */
function checkPoses(project, skins) {
    const game = new Game(4);
    const scene = `res://${project.name}.tscn`;
    const messages = game.add(project.file, scene);
    const {animations} = project.json;
    /** @type {Played[]} */
    const [{plays}] = game.probe([{path: scene, plays: animations.map(animation => ({
        animation: animation.name,
        steps: timesOf(animation).map((time, index, all) => time - (all[index - 1] ?? 0)),
        looks: true,
        follows: false,
        skins,
    }))}]);
    const comparer = new Comparer(game, project);
    animations.forEach((animation, index) => sample(project.file, animation.name, timesOf(animation), skins).forEach(({time, nodes}, step) =>
        comparer.checkView(plays[index][step].view, nodes, `${project.name}, ${animation.name} at ${time.toFixed(3)}`)));
    return messages;
}

describe('Godot 4 plays as Fliptween does', () => {
    test('reach, swing, skew, order and riders', () => {
        assert.match(checkPoses(rig), /points and boxes of these are left out: tall, bare/);
    });

    for (const skins of [[], ['arctic'], ['arctic', 'ranger'], ['ranger', 'arctic']])
        test(`the fox in [${skins}]`, () => assert.equal(checkPoses(fox, skins), ''));

    test('every kind of sound is imported', () => {
        const folder = `${root}/tests/fuzz/seeds/sound`;
        const file = `${newFolder()}/sounds.flip.json`;
        fs.writeFileSync(file, JSON.stringify({format: 'fliptween', version: 2, animations: [{name: 'a', duration: 1}],
            sounds: fs.readdirSync(folder).map(name => ({name, file: `${folder}/${name}`}))}));
        const game = new Game(4);
        game.add(file, 'res://sounds.tscn');
        assert.equal(game.pictures([{path: 'res://sounds.tscn', stage: effects.json.stage, animation: 'a', times: [0]}]).length, 1);
    });

    const pixels = new Gauge('godot: pixels that differ, %', 0.5);
    for (const project of [effects, chest]) {
        test(`the pictures of ${project.name}`, () => {
            const game = new Game(4);
            const path = `res://art/${project.name}.tscn`;
            assert.equal(game.add(project.file, path), '');
            const {stage, animations} = project.json;
            const drawn = game.pictures(animations.map(animation => ({path, stage, animation: animation.name, times: timesOf(animation)})));
            animations.flatMap(animation => referencePictures(project, animation)).forEach((expected, index) =>
                pixels.check(100 * differingShare(drawn[index], expected, {levels: 8, reach: 1}), `${project.name}, picture ${index}`));
        });
    }
});
