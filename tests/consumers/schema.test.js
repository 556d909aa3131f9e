import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';
import {Ajv} from 'ajv';
import {exportProject, loadProject, projects, root} from './harness/index.js';

const schema = JSON.parse(fs.readFileSync(path.join(root, 'resources/schema/fliptween-1.schema.json'), 'utf8'));
const ajv = new Ajv({strict: true, strictRequired: false});
const matches = ajv.compile(schema);

const released = ['1', '2'].map(version => path.join(root, 'tests/released', version)).flatMap(folder => (
    fs.readdirSync(folder).filter(name => name.endsWith('.flip.json')).map(name => loadProject(path.join(folder, name)))));

for (const project of [...projects, ...released]) {
    test(`${project.name} and its exports match the schema`, () => {
        const exports = ['json', 'baked'].map(format => exportProject(project.file, format, 'out.json').file);
        for (const file of [project.file, ...exports])
            assert.ok(matches(loadProject(file).json), `${file}: ${ajv.errorsText(matches.errors)}`);
    });
}

/**
 * Calls `visit` for each object in a project, with the name of its definition in the schema.
 * @param {any} value
 * @param {any} rule
 * @param {(definition: string, object: Record<string, unknown>) => void} visit
 * @param {string} [definition]
 */
function forEachObject(value, rule, visit, definition = '') {
    const name = rule?.$ref?.split('/').pop();
    if (typeof value !== 'object' || value === null || !rule)
        return;
    if (name)
        forEachObject(value, schema.definitions[name], visit, name);
    for (const choice of [rule.allOf, rule.anyOf, rule.oneOf].flat())
        forEachObject(value, choice, visit);
    if (rule.items && Array.isArray(value))
        value.forEach(item => forEachObject(item, rule.items, visit));
    if (rule.properties) {
        visit(definition, value);
        for (const key of Object.keys(value))
            forEachObject(value[key], rule.properties[key], visit);
    }
}

test('a stray key is refused in every kind of object', () => {
    for (const {json} of released) {
        forEachObject(json, schema, (definition, object) => {
            object.stray = 1;
            assert.ok(!matches(json), definition);
            delete object.stray;
        });
    }
});

/**
 * What a project may say, as `definition.key` and `definition.key=word`.
 * @returns {string[]}
 */
function keysAndWords() {
    return Object.entries({'': schema, ...schema.definitions}).flatMap(([definition, rule]) => (
        Object.entries(rule.properties ?? {}).filter(([key]) => key !== 'meta' && key !== '$schema').flatMap(([key, inner]) => {
            const words = (schema.definitions[inner.$ref?.split('/').pop()] ?? inner).enum ?? [];
            return [`${definition}.${key}`, ...words.map((/** @type {unknown} */ word) => `${definition}.${key}=${word}`)];
        })));
}

test('the released projects of the newest version use every key, and every word of each', () => {
    const newest = Math.max(...schema.properties.version.enum);
    // Saving leaves these out, as they are the defaults.
    const used = new Set([
        'animation.loop=once', 'chase.faces=either', 'clip.direction=forward', 'facing.art=right', 'frame.rotated=none',
        'islands.align=feet', 'node.blend=normal', 'node.stretchRule=area', 'reach.bend=cw',
        'curve.before=hold', 'curve.after=hold', 'sharedCurve.before=hold', 'sharedCurve.after=hold',
    ]);
    for (const {json} of released) {
        const version = Reflect.get(json, 'version');
        used.add(`.version=${version}`);
        if (version !== newest)
            continue;
        forEachObject(json, schema, (definition, object) => {
            for (const [key, value] of Object.entries(object))
                used.add(`${definition}.${key}`).add(`${definition}.${key}=${value}`);
        });
    }
    const wanted = keysAndWords();
    assert.ok(wanted.length > 250);
    assert.deepEqual(wanted.filter(word => !used.has(word)), []);
});
