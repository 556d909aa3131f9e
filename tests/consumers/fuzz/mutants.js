// Damaged baked files, for the readers that libFuzzer cannot reach. They are random, and not guided by coverage.
import fs from 'node:fs';
import path from 'node:path';
import {exportProject, root} from '../harness/index.js';

const oddValues = [null, true, false, 0, -1, 0.5, 1e-300, 1e-9, 1e15, -1e15, 1e300, '', '__proto__', 'constructor', '#ff00', [], {}, [null], [[]], [0, 0]];
const pieces = ['(', ')', '('.repeat(80), ',', '-', '!', '^', '/0', '&&', '<=', '9e99 ', '.', '%', ' ', '\n', '勇', 'vx', 'pi', 'clamp(', 'spring(', 'steps(', 'linear('];

/**
 * The same files each time for a seed. Each has one to three changes.
 * @param {number} seed From 1.
 * @returns {Generator<string, never>}
 */
export function* mutants(seed) {
    const below = (/** @type {number} */ count) => (seed = seed * 48271 % 2147483647) % count;
    /** @type {<T>(list: T[]) => T} */
    const anyOf = list => list[below(list.length)];
    const projects = ['tests/consumers/projects/fighter.flip.json', 'tests/released/2/states.flip.json', 'tests/released/2/effects.flip.json'];
    const seeds = projects.map(file => fs.readFileSync(exportProject(path.join(root, file), 'baked', 'a.json', {fitted: true, tolerance: 5}).file, 'utf8'));

    /**
     * A member of some object or list. It walks down from the top, so long lists of keys do not crowd out the rest.
     * @type {(parent: Record<string, unknown>) => [Record<string, unknown>, string]}
     */
    const anyPlace = parent => {
        const key = anyOf(Object.keys(parent).filter(each => each !== 'format' && each !== 'version'));
        const child = parent[key];
        return child instanceof Object && Object.keys(child).length > 0 && below(8) > 0 ? anyPlace(/** @type {Record<string, unknown>} */ (child)) : [parent, key];
    };
    for (;;) {
        const json = JSON.parse(anyOf(seeds));
        for (let changes = 1 + below(3); changes > 0; --changes) {
            const [[parent, key], [otherParent, otherKey]] = [anyPlace(json), anyPlace(json)];
            const [value, choice] = [parent[key], below(8)];
            if (choice === 0) {
                delete parent[key];
            } else if (choice === 1) {
                parent[key] = structuredClone(otherParent[otherKey]);
            } else if (choice === 2) {
                parent[otherKey] = structuredClone(otherParent[otherKey]);
            } else if (choice < 6 && typeof value === 'string') {
                const cut = below(value.length + 1);
                parent[key] = value.slice(0, cut) + anyOf(pieces) + value.slice(cut + below(3));
            } else {
                parent[key] = structuredClone(anyOf(oddValues));
            }
        }
        yield JSON.stringify(json);
    }
}
