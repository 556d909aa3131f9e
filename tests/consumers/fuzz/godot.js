// Fuzzes the Godot add-on: godot.js SECONDS FINDING
// A damaged file must be refused or play with finite poses, and neither may cause a script error.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {AddonGame} from '../addon/game.js';
import {mutants} from './mutants.js';

const [seconds, finding] = process.argv.slice(2);
const game = new AddonGame().install();
game.import();
const end = Date.now() + 1000 * Number(seconds);
/** @type {(files: string[]) => number} How many of them were played. */
const play = files => /** @type {{played: number}} */ (game.ask('damaged.gd', {files})).played;

const source = mutants(1);
let [tried, played] = [0, 0];
while (Date.now() < end) {
    let files = Array.from({length: 1000}, () => source.next().value);
    tried += files.length;
    try {
        played += play(files);
    } catch (error) {
        while (files.length > 1) {
            const first = files.splice(0, files.length >> 1);
            try {
                play(first);
            } catch {
                files = first;
            }
        }
        fs.writeFileSync(finding, files[0]);
        throw error;
    }
}
assert.ok(played > 0 && played < tried);
console.log(`godot: ${tried} files, of which ${played} were played`);
