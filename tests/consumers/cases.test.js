// The web player against the runtime, step by step. FLIPTWEEN_SEEDS sets how many random machines it tries.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {CaseChecker, root, scriptedCases} from './harness/index.js';
import {chaseCase, formulaCase, randomMachinesCase} from './pages/made-cases.js';
import {exportedJson, playCase, web} from './pages/play-case.js';

const fighter = path.join(root, 'tests/consumers/projects/fighter.flip.json');

for (const fitted of [false, true]) {
    const title = fitted ? 'the web player on fitted keys' : 'the web player on straight keys';
    describe(title, () => {
        const checker = new CaseChecker(title);
        for (const scripted of scriptedCases())
            test(scripted.name, () => checker.check(scripted, playCase(scripted, fitted)));
    });
}

describe('the web player\'s own mathematics and logic', () => {
    const checker = new CaseChecker('the web player on made-up projects');
    const machines = Array.from({length: Number(process.env.FLIPTWEEN_SEEDS ?? 25)}, (_, seed) => randomMachinesCase(seed + 1));
    for (const scripted of [formulaCase(), chaseCase(), ...machines])
        test(scripted.name, () => checker.check(scripted, playCase(scripted, false)));

    test('solves any Bézier, with handles that are too long or upright', () => {
        /** @type {(out: number[], into: number[]) => (time: number) => number} From (0, 0) to (2, 10). */
        const curveOf = (out, into) => new web.Scene({format: 'fliptween', version: 1, curves: [
            {name: 'c', after: 'linear', keys: [{time: 0, value: 0, out}, {time: 2, value: 10, in: into}]}]}).curve('c');
        for (const [out, into, [x1, y1, x2, y2]] of [
            [[0.2, 9], [-1.5, 4], [0.2, 9, 0.5, 14]], [[4, 8], [-8, -4], [2, 4, 0, 9]], [[0, 5], [0, -1], [0, 5, 2, 9]]]) {
            for (const s of [0.01, 0.2, 0.45, 0.8, 0.99]) {
                /** @type {(a: number, b: number, end: number) => number} */
                const at = (a, b, end) => 3 * (1 - s) ** 2 * s * a + 3 * (1 - s) * s * s * b + s ** 3 * end;
                assert.ok(Math.abs(curveOf(out, into)(at(x1, x2, 2)) - at(y1, y2, 10)) < 1e-9, `${out} ${into} at ${s}`);
            }
        }
        assert.equal(curveOf([1, 0], [-0.5, -2])(3), 14);
    });
});

describe('the web player, given bad input', () => {
    const newPlayer = () => new web.Player(new web.Scene(exportedJson(fighter, true)));

    test('fires events by their times, whatever their order in the file', () => {
        const events = [{time: 0.1, name: 'b'}, {time: 0.2, name: 'c'}, {time: 0, name: 'a'}];
        const player = new web.Player(new web.Scene({format: 'fliptween', version: 1, animations: [{name: 'a', duration: 1, loop: 'loop', events}]}));
        player.play('a');
        assert.equal(player.advance(1.5).map((/** @type {{name: string}} */ event) => event.name).join(''), 'abcabc');
    });

    test('names the cause of a broken file', () => {
        /** @type {[(json: any) => unknown, RegExp][]} */
        const faults = [
            [json => json.nodes = {}, /nodes must be a list/],
            [json => json.nodes[0].parent = 'lamp', /its own ancestor/],
            [json => json.nodes[0].x = '3', /nodes\[0\]\.x must be a number/],
            [json => json.nodes[3].chase.spring.duration = 0, /nodes\[3\]\.chase\.spring\.duration must be a number from 1e-15 to 1e15/],
            [json => json.nodes[3].chase.spring.duration = 1e-300, /nodes\[3\]\.chase\.spring\.duration must be a number from 1e-15 to 1e15/],
            [json => json.inputs[1].name = json.inputs[0].name, /inputs must be a list of different names/],
            [json => json.nodes[4].chase.tween.ease = 'easeOutconstructor', /"easeOutconstructor" is not an ease/],
            [json => json.nodes[4].chase.moving = 'fly', /no animation named "fly"/],
            [json => json.animations[0].next = 'fly', /no animation named "fly"/],
            [json => json.animations[0].tracks[0].curve.keys = [], /animations\[0\]\.tracks\[0\]\.curve\.keys must be a list of 1/],
            [json => json.animations[1].tracks[0].curve.keys[0].value = null, /animations\[1\]\.tracks\[0\]\.curve\.keys\[0\]\.value/],
            [json => json.animations[0].tracks[0].property = 'constructor', /not baked/],
            [json => json.sheets[0].frames[0].rect = [0, 0], /sheets\[0\]\.frames\[0\]\.rect/],
            [json => json.machines[0].states = [], /machines\[0\]\.states must be a list of 1/],
            [json => json.machines[0].states[0].from = ['sleep'], /no state named "sleep"/],
            [json => json.machines[0].states[0].on = 'vx', /"vx", which is not a trigger/],
            ...Object.entries({
                'vx >': /expected a value at the end/, 'vx = 1': /expected an operator at character 4/, '(vx': /expected "\)"/,
                'hit': /"hit" is a trigger/, 'toString': /no input named "toString"/, 'alert(1)': /no function named "alert"/,
                'min(1)': /min takes 2 values, not 1/, '1e16': /too large/, [`${'('.repeat(64)}1${')'.repeat(64)}`]: /nested too deeply/,
            }).map(([when, message]) => /** @type {typeof faults[0]} */ ([json => json.machines[0].states[2].when = when, message])),
        ];
        for (const [damage, message] of faults) {
            const json = exportedJson(fighter, true);
            damage(json);
            assert.throws(() => new web.Scene(json), message);
        }
        assert.throws(() => new web.Scene(JSON.parse(fs.readFileSync(fighter, 'utf8'))), /not baked/);
    });

    test('works out a formula of any length', () => {
        const json = exportedJson(fighter, true);
        Object.assign(json.machines?.[0].states[2] ?? {}, {when: `${'vx + '.repeat(100_000)}0 == 200000`});
        const player = new web.Player(new web.Scene(json));
        player.setInput('vx', 2);
        player.advance(0);
        assert.equal(player.state('body'), 'climb');
    });

    test('refuses a wrong call, and is unchanged by that', () => {
        const [player, untouched] = [newPlayer(), newPlayer()];
        assert.throws(() => player.setInput('attack', 1), /"attack" is a trigger/);
        assert.throws(() => player.fire('vx'), /"vx" is not a trigger/);
        assert.throws(() => player.setInput('vx', NaN), /an input cannot be NaN/);
        assert.throws(() => player.setInput('vx', /** @type {any} */ ('9')), /an input cannot be 9/);
        assert.throws(() => player.input('__proto__'), /no input named "__proto__"/);
        assert.throws(() => player.state('legs'), /no machine named "legs"/);
        assert.throws(() => player.moveTo('cart', {x: 1e16, y: 0}), /a target/);
        assert.throws(() => player.moveTo('ghost', {x: 0, y: 0}), /no node named "ghost"/);
        assert.throws(() => player.advance(-0.1), /cannot run backwards/);
        assert.throws(() => player.setScene(/** @type {any} */ (exportedJson(fighter, true))), /takes a Scene/);
        assert.deepEqual([player.advance(1), player.stateEvents(), player.pose().nodes], [untouched.advance(1), untouched.stateEvents(), untouched.pose().nodes]);
    });

    test('cuts a step short in which machines never settle', () => {
        const player = new web.Player(new web.Scene({
            format: 'fliptween', version: 2, animations: ['tick', 'tock'].map(name => ({name, duration: 1e-6})),
            machines: [{name: 'clock', states: [{name: 'tick', from: ['tock'], hold: 'end'}, {name: 'tock'}]}],
        }));
        player.advance(1e-4);
        assert.equal(player.missedEvents(), false);
        player.advance(1e6);
        assert.equal(player.missedEvents(), true);
    });
});
