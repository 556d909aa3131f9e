// What a game meets around the animations: autoplay, boxes, materials, and exporting again.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {describe, test} from 'node:test';
import {codeBlocks, crop, fliptween, readPng} from '../harness/index.js';
import {Game} from './engine.js';
import {fighter} from './fighter-mixes.js';
import {shared, variantOf} from './variants.js';

/** @import {Project} from '../harness/projects.js' */

/**
 * What a method of game4.gd returns.
 * @template Result
 * @param {Game} game
 * @param {string} method
 * @param {string[]} flags For Godot.
 * @returns {Result}
 */
function ask(game, method, ...flags) {
    game.copy('game4.gd', 'trees4.gd');
    return JSON.parse(/^result (.*)/m.exec(game.run(...flags, '--fixed-fps', '60', '--quit-after', '999', '--script', 'res://game4.gd', '--', method))?.[1] ?? '');
}

/** @type {(game: Game, project: Project) => unknown} */
const exportInPlace = (game, {file}) => fliptween('export', file, '--format=godot', `--output=${game.fileOf('fighter.tscn')}`);

/** The fighter's frames alone, in one clip. @param {Project['json']['sheets'][number]['frames']} frames */
const withFrames = frames => variantOf(fighter, 'fighter', {
    sheets: [{...fighter.json.sheets[0], frames}], clips: [{name: 'all', frames: frames.map(({name}) => ({frame: name, duration: 1}))}],
    nodes: frames.map(({name}) => ({name, frame: name})), animations: [], skins: [], machines: undefined, playground: undefined});

/** @param {Game} game */
const regionsIn = game => [...fs.readFileSync(game.fileOf('fighter.tscn'), 'utf8').matchAll(/^region = Rect2\((.*)\)/gm)].map(match => match[1].split(',').map(Number));

function testExportingAgain() {
    test('keeps the UIDs', () => {
        const game = new Game(4);
        exportInPlace(game, fighter);
        // As Godot's editor does when it saves them.
        for (const [name, uid] of [['fighter.tscn', 'uid://c4f1ght3r5cn'], ['fighter-clips.tres', 'uid://b8c11p5abcde']])
            game.write(name, fs.readFileSync(game.fileOf(name), 'utf8').replace('format=3]', `format=3 uid="${uid}"]`));
        game.run('--import');
        /** @type {string[]} */
        const before = ask(game, 'uids');
        assert.ok(before.every(uid => /^uid:\/\/\w+$/.test(uid)), String(before));
        exportInPlace(game, withFrames(fighter.json.sheets[0].frames));
        game.run('--import');
        assert.deepEqual(ask(game, 'uids'), before);
    });

    test('leaves frames where the page that Godot imported has them', () => {
        const {frames} = fighter.json.sheets[0];
        const added = {name: 'added', rect: [2, 2, 13, 13]};
        for (const gone of frames) {
            const game = new Game(4);
            exportInPlace(game, withFrames(frames));
            const imported = readPng(game.fileOf('fighter-sprites.png'));
            const kept = frames.filter(frame => frame !== gone);
            for (const now of [kept, [...kept, added]]) {
                exportInPlace(game, withFrames(now));
                const page = readPng(game.fileOf('fighter-sprites.png'));
                const regions = regionsIn(game);
                assert.equal(regions.length, now.length);
                for (const [x, y, width, height] of regions.slice(0, kept.length))
                    assert.deepEqual(crop(imported, x, y, width, height), crop(page, x, y, width, height), `without ${gone.name}`);
                assert.ok(regions.slice(kept.length).every(([, y]) => y >= imported.height), 'a new frame lies over an old one');
            }
        }
    });
}

export function testInAGame() {
    const game = shared(() => {
        const made = new Game(4);
        made.add(fighter.file, 'res://fighter.tscn');
        made.add(fighter.file, 'res://still.tscn', {'no-autoplay': true});
        made.add(fighter.file, 'res://art/hero.tscn');
        // As the Inspector saves it.
        made.write('layered.tscn', '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://fighter.tscn" id="1"]\n'
            + '[node name="layered" instance=ExtResource("1")]\nbox_layer = 2\nbox_mask = 0\n');
        made.run('--import');
        return made;
    });

    test('an animation has tracks for what it drives, and RESET for all', () => {
        /** @type {Record<string, string[]>} */
        const {RESET: reset, ...others} = ask(game(), 'tracks');
        assert.deepEqual(others['aim up'], ['hero/arm:rotation']);
        assert.deepEqual(others.squash.filter(track => !/flash/.test(track)).sort(), ['hero:scale:x', 'hero:scale:y']);
        assert.deepEqual(new Set(reset).add('AnimationPlayer'), new Set(Object.values(others).flat()));
    });

    test('autoplay can be turned off, and yields to a tree', () => {
        /** @type {{plays: boolean, events: string[], stretch: number}[]} */
        const [usual, still, ...underTrees] = ask(game(), 'autoplay');
        assert.deepEqual([usual.plays, usual.events, usual.stretch > 1.01], [true, ['blink'], true]);
        assert.deepEqual(still, {plays: false, events: [], stretch: 1});
        assert.deepEqual(underTrees, Array(3).fill({plays: false, events: ['step'], stretch: 1}));
    });

    test('an animation that ends in its fade comes to its last pose, and others follow it', () => {
        // `run` would have stepped again at 0.5 s. `kick` is queued, and `walk` is played from the signal of its end.
        assert.deepEqual(ask(game(), 'finish'), {x: 6, events: ['step', 'whoosh', 'strike', 'combo'], later: ['whoosh', 'strike', 'combo', 'step']});
    });

    test('a game’s own animations play in the same player', () => {
        assert.deepEqual(ask(game(), 'own_animation'), [[30, 6, true, 3], [70, 6, false, 3], [70, 0, false, 3], [70, 6, true, 6]]);
    });

    test('boxes spare their own body, stay in layer 1, and can be given others', () => {
        /** @type {{hits: string[], raw: string[], sensed: string[]}[]} */
        const [usual, chosen] = ask(game(), 'boxes');
        assert.deepEqual([usual.hits, usual.sensed], [['body dummy', 'foot dummy'], ['body', 'foot']]);
        assert.deepEqual(chosen, {hits: ['foot dummy'], raw: ['dummy'], sensed: ['foot']});
    });

    /** @type {() => Record<string, string[]>} */
    const looks = shared(() => ask(game(), 'looks', '--rendering-driver', 'opengl3', '--audio-driver', 'Dummy'));

    test('a material on the instance draws every part that has none of the game’s', () => {
        const {plain, painted, again, both} = looks();
        /** @param {string[]} colors */
        const opaque = colors => colors.filter(color => color.endsWith('ff'));
        assert.ok(opaque(plain).length > 3);
        assert.deepEqual([opaque(painted), again, opaque(both)], [['00ff00ff'], plain, ['0000ffff', 'ff0000ff']]);
    });

    test('pixel art is sharp in an AnimatedSprite2D', () => {
        assert.ok(looks().clip1.length > 1);
        assert.deepEqual(looks().clip5, looks().clip1);
    });

    test('the manual’s code runs', () => {
        const scripts = codeBlocks('docs/export/godot.md', 'gdscript').filter(code => /-> void/.test(code)).map((code, index) => {
            game().write(`manual-${index}.gd`, code);
            return `res://manual-${index}.gd`;
        });
        game().copy('manual4.gd');
        const lines = game().run('--fixed-fps', '60', '--quit-after', '999', '--script', 'res://manual4.gd', '--', ...scripts).split('\n').filter(line => /^(event|hit|frame|height) /.test(line));
        // After 0.5 s the squash is near its lowest. The clip's second frame starts at 0.4 s.
        assert.deepEqual(lines, ['event whoosh', 'event strike', 'hit dummy', 'event combo', 'height 1.0', 'event step', 'event step', 'height 0.7', 'frame 1']);
    });

    describe('exporting again', testExportingAgain);
}
