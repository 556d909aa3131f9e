// What tests make for themselves: projects from others, and results that several share.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {loadProject, newFolder} from '../harness/index.js';

/** @import {Project} from '../harness/projects.js' */

/**
 * Saves the project elsewhere, without its sounds, and with these parts in place of its own.
 * @param {Project} project
 * @param {string} name
 * @param {object} parts
 */
export function variantOf(project, name, parts) {
    const json = {...project.json, sounds: undefined, ...parts};
    const sheets = json.sheets?.map(sheet => ({...sheet, image: path.resolve(path.dirname(project.file), sheet.image)}));
    const file = path.join(newFolder(), `${name}.flip.json`);
    fs.writeFileSync(file, JSON.stringify({...json, sheets}));
    return loadProject(file);
}

/**
 * Starting the engine is slow, so tests share a result. It is made for the first that asks.
 * @template Result
 * @param {() => Result} make
 */
export function shared(make) {
    /** @type {{result: Result} | undefined} */
    let made;
    let wasAsked = false;
    return () => {
        if (!wasAsked) {
            wasAsked = true;
            made = {result: make()};
        }
        return (made ?? assert.fail('an earlier test could not make what this one needs')).result;
    };
}
