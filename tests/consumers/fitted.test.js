// The size and the error of a usual character that is baked to fitted Béziers.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {describe, test} from 'node:test';
import {exportProject, Gauge, newFolder, sample, timesOf} from './harness/index.js';

/** 60 nodes in a tree, and 40 loops of a second, in which each node turns and bobs through five keys. */
function usualCharacter() {
    let seed = 7919;
    const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
    const within = (/** @type {number} */ most) => Math.round((random() * 2 - 1) * most * 10) / 10;
    const eases = ['bezier', 'easeInOutSine', 'easeOutQuad', 'ease-in-out', 'easeOutBack'];
    const curve = (/** @type {number} */ most) => {
        const values = Array.from({length: 4}, () => within(most));
        return {keys: [...values, values[0]].map((value, index) => ({time: index / 4, value, ease: eases[Math.floor(random() * eases.length)]}))};
    };
    const nodes = Array.from({length: 60}, (_, index) => ({
        name: `part ${index}`, parent: index === 0 ? undefined : `part ${(index - 1) >> 1}`, x: within(12), y: within(12),
        shape: {kind: 'rectangle', size: [8, 16]},
    }));
    const animations = Array.from({length: 40}, (_, index) => ({
        name: `loop ${index}`, duration: 1, loop: /** @type {const} */ ('loop'),
        tracks: nodes.flatMap(({name}) => [{node: name, property: 'rotation', curve: curve(45)}, {node: name, property: 'y', curve: curve(12)}]),
    }));
    return {format: 'fliptween', version: 1, nodes, animations};
}

describe('fitted baking', () => {
    const error = new Gauge('fitted: a node in its parent, px or degrees', 0.05);

    test('takes a fifth of the size at most, within the same tolerance', context => {
        const character = usualCharacter();
        const source = path.join(newFolder(), 'usual.flip.json');
        fs.writeFileSync(source, JSON.stringify(character));
        const {file} = exportProject(source, 'baked', 'fitted.json', {fitted: true});
        const [exact, plain, fitted] = [...['json', 'baked'].map(format => exportProject(source, format, 'usual.json').file), file]
            .map(each => fs.statSync(each).size);
        context.diagnostic(`json ${exact} bytes, baked ${plain}, fitted ${fitted}`);
        assert.ok(fitted <= plain / 5);

        for (const animation of character.animations.filter((_, index) => index % 8 === 0)) {
            const [wanted, got] = [source, file].map(each => sample(each, animation.name, timesOf(animation)));
            wanted.forEach(({time, nodes}, step) => {
                for (const [name, {y, rotation}] of Object.entries(nodes)) {
                    const node = got[step].nodes[name];
                    error.check(Math.max(Math.abs(node.y - y), Math.abs(node.rotation - rotation)), `${animation.name}, ${name} at ${time}`);
                }
            });
        }
    });
});
