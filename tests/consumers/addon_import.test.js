// The Godot add-on's importer, through the life of one game. Each test goes on from the last.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';

import {AddonGame} from './addon/game.js';
import {newFolder, program, readPng, root, sample, writePng} from './harness/index.js';

/** @typedef {{playing: string, moves: boolean, layers: number[], pixel: string, pet: number}} Look */

const original = path.join(root, 'tests/consumers/projects/fighter.flip.json');
const art = readPng(path.join(path.dirname(original), 'art.png'));
const firstPixel = Buffer.from(art.data.subarray(4 * (8 * art.width + 8), 4 * (8 * art.width + 9))).toString('hex');

/**
 * @param {string} file
 * @param {string} color As rrggbbaa.
 */
function paint(file, color) {
    writePng(file, {...art, data: Buffer.from(color.repeat(art.width * art.height), 'hex')});
}

describe('the Godot add-on imports', () => {
    const game = new AddonGame().install();
    const fighter = game.addProject(original, 'art');
    const tuned = game.addProject(original, 'tuned');
    const plain = game.addProject(original, 'a $(b) `c` 🐸');
    const broken = game.addProject(original, 'broken');
    const artless = game.addProject(original, 'artless');
    const characters = [fighter, tuned, plain];
    const scenes = ['res://instanced.tscn', 'res://inherited.tscn'];
    const uids = () => characters.map(file => /^uid="(.+)"$/m.exec(game.read(`${file.slice(6)}.import`))?.[1] ?? assert.fail(file));
    /** @type {string[]} */
    let firstUids;
    /** @type {Look} */
    const usual = {playing: '', moves: false, layers: [2, 1], pixel: firstPixel, pet: -30};

    test('a project as a scene, with its options, and names the fault in a bad one', () => {
        game.write('tuned/fighter.flip.json.import', '[remap]\nimporter="fliptween.character"\n[params]\n'
            + 'boxes/collision_layer=8\nboxes/collision_mask=6\nplayback/animation="run"\ncurves/save_as_files=true\n');
        game.edit(plain.slice(6), /,\s*"machines": \[.*\n {2}\]/gs, '');
        game.edit(broken.slice(6), '"parent": "arm"', '"parent": "leg"');
        fs.rmSync(game.fileOf('artless/art.png'));
        game.import({complaints: [/broken\/fighter.flip.json cannot be imported.*"leg"/, /artless\/fighter.flip.json cannot be imported.*art.png/,
            /Error importing 'res:\/\/(broken|artless)/]});
        firstUids = uids();

        /** @type {Record<string, Look> & {curve: number}} */
        const found = game.ask('survey.gd', {characters, curve: 'res://tuned/fighter.curves/bob.tres'});
        assert.deepEqual(characters.map(file => found[file]),
            [usual, {...usual, playing: 'run', moves: true, layers: [8, 6]}, {...usual, playing: 'idle', moves: true}]);
        assert.ok(Math.abs(found.curve - 1) < 0.002);
    });

    test('again while the editor is open, and shows the character there', () => {
        game.edit(broken.slice(6), '"parent": "leg"', '"parent": "arm"');
        fs.copyFileSync(game.fileOf('art/art.png'), game.fileOf('artless/art.png'));
        fs.rmSync(game.fileOf('.godot/fliptween_program'));
        paint(game.fileOf('art/red.bin'), 'ff0000ff');
        game.write('instanced.tscn', `[gd_scene format=3]\n[ext_resource type="PackedScene" uid="${firstUids[0]}" path="${fighter}" id="1"]\n`
            + '[node name="Level" type="Node2D"]\n[node name="Fighter" parent="." instance=ExtResource("1")]\n[editable path="Fighter"]\n');
        fs.mkdirSync(game.fileOf('addons/editing'));
        fs.copyFileSync(new URL('addon/editing.gd', import.meta.url), game.fileOf('addons/editing/editing.gd'));
        game.write('addons/editing/plugin.cfg', '[plugin]\nname="Editing"\ndescription=""\nauthor=""\nversion="1"\nscript="editing.gd"\n');
        game.edit('project.godot', 'plugin.cfg")', 'plugin.cfg", "res://addons/editing/plugin.cfg")');
        const result = path.join(newFolder(), 'result.json');
        game.start(['--editor'], {env: {FLIPTWEEN: program, EDITING_RESULT: result}});

        const first = {frame: 'stand', pet: -30, pixel: firstPixel, sword: true};
        const red = {...first, frame: 'crouch', pixel: 'ff0000ff'};
        assert.deepEqual(JSON.parse(fs.readFileSync(result, 'utf8')).shown, [first, {...first, frame: 'crouch'}, red, {...red, pet: -35}]);
        for (const scene of scenes)
            assert.doesNotMatch(game.read(scene.slice(6)), /^(position|rotation|visible|data|shape) =/m, 'a scene has saved what the add-on sets');
    });

    const pack = path.join(newFolder(), 'game.pck');
    const lostCloud = /art\/fighter.flip.json no longer has Parts\/cloud\. It stays, hidden, as res:\/\/in\w+.tscn uses it/;
    /** @param {Record<string, unknown>} found */
    const checkOwnWork = found => {
        // The hand of the frame "stride" is at (4, -10).
        const [{nodes}] = sample(game.fileOf(fighter), 'walk', [0]);
        const [x, y] = nodes.hero.world.slice(4);
        for (const scene of scenes)
            assert.deepEqual(found[scene], {sword: [x + 4, y - 10, 1, true], lamp: 1, arm: '0000ffff', layers: [16, 64], rain: false, cart: false}, scene);
    };

    test('before an export, which then needs no sidecar; and a user\'s work and the UIDs survive', () => {
        paint(game.fileOf('tuned/art.png'), '00ff00ff');
        // The hero gets a parent and the lamp another, a frame comes first in the atlas, and two nodes go.
        game.edit(fighter.slice(6), '{"name": "hero", "frame": "stand"}', '{"name": "base", "x": 7}, {"name": "hero", "parent": "base", "frame": "stand"}');
        game.edit(fighter.slice(6), '"parent": "arm"', '"parent": "base"');
        game.edit(fighter.slice(6), '{"name": "stand", "rect"', '{"name": "new", "rect": [0, 0, 30, 16]}, {"name": "stand", "rect"');
        game.edit(fighter.slice(6), /"(cloud|cart)"/g, '"other $1"');
        game.write('export_presets.cfg', '[preset.0]\nname="Linux"\nplatform="Linux"\nrunnable=true\nexport_filter="all_resources"\ninclude_filter=""\n'
            + 'exclude_filter="addons/editing/*"\n[preset.0.options]\nbinary_format/architecture="x86_64"\n');
        game.start(['--export-pack', 'Linux', pack], {env: {PATH: `${path.dirname(program)}${path.delimiter}${process.env.PATH}`}, complaints: [lostCloud]});
        assert.deepEqual(uids(), firstUids);

        /** @type {Record<string, Look> & {files: string[]}} */
        const found = new AddonGame().ask('survey.gd', {characters: [...characters, broken, artless], scenes, files: [fighter, 'res://art/fighter.fliptween/fighter.json']}, {pack});
        assert.deepEqual(found.files, []);
        assert.deepEqual([found[fighter].pixel, found[tuned].pixel, found[broken], found[artless]], ['ff0000ff', '00ff00ff', usual, usual]);
        checkOwnWork(found);
    });

    test('from the sidecar for a teammate who lacks art that lies outside the game', () => {
        const own = new AddonGame().install();
        const character = own.addProject(original, 'art');
        const outside = path.join(newFolder(), 'art.png');
        fs.renameSync(own.fileOf('art/art.png'), outside);
        own.edit(character.slice(6), '"art.png"', JSON.stringify(outside));
        own.import();
        fs.rmSync(outside);
        const clone = new AddonGame(own.folder).install();
        clone.import({complaints: [/is not baked again, as it needs files from outside the Godot project: .*art.png/]});
        /** @type {Record<string, Look>} */
        const found = clone.ask('survey.gd', {characters: [character]});
        assert.deepEqual(found[character], usual);
    });

    test('in a fresh clone without Fliptween, and warns only of what is stale', () => {
        const clone = new AddonGame(game.folder);
        clone.edit(fighter.slice(6), '\n', '\r\n');
        paint(clone.fileOf('tuned/art.png'), '0000ffff');
        fs.rmSync(clone.fileOf('broken/fighter.fliptween'), {recursive: true});
        clone.import({complaints: [lostCloud, /tuned\/fighter.flip.json may show as it was before.*: art.png\. Install Fliptween/,
            /broken\/fighter.flip.json cannot be imported. It has not been baked, and Fliptween was not found/, /Error importing 'res:\/\/broken/]});

        /** @type {Record<string, Look>} */
        const found = clone.ask('survey.gd', {characters, scenes});
        assert.deepEqual([found[fighter].pet, found[tuned].pixel, found[plain].playing], [-35, '00ff00ff', 'idle']);
        checkOwnWork(found);
    });
});
