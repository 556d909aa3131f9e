// Fuzzes the web player: web.js SECONDS FINDING
// A damaged file must be refused in the player's own words, or play with finite poses.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import vm from 'node:vm';
import {Player} from '../../../resources/player/core/player.js';
import {Scene} from '../../../resources/player/core/scene.js';
import {mutants} from './mutants.js';

/** @param {Scene} scene */
function play(scene) {
    const player = new Player(scene);
    const step = (/** @type {number} */ seconds) => {
        player.advance(seconds);
        assert.ok(player.pose().nodes.every(({world, alpha}) => [...world, alpha].every(Number.isFinite)), 'a pose is not finite');
    };
    for (const [name, {kind}] of scene.inputs) {
        if (kind === 'trigger')
            player.fire(name);
        else
            player.setInput(name, 50);
        step(0.07);
    }
    for (const name of scene.chases.keys())
        player.moveTo(name, {x: 9, y: 9});
    for (const name of scene.skins.keys())
        player.setSkin(name);
    for (const name of scene.animations.keys()) {
        player.play(name);
        step(0.3);
    }
}

/**
 * Whether the file was played.
 * @param {string} text
 */
function attempt(text) {
    let scene;
    try {
        scene = new Scene(JSON.parse(text));
    } catch (error) {
        if (String(error).startsWith('Error: Fliptween: '))
            return false;
        throw error;
    }
    play(scene);
    return true;
}

const [seconds, finding] = process.argv.slice(2);
const context = vm.createContext({attempt, text: ''}); // For its time limit, which stops an endless loop.
const end = Date.now() + 1000 * Number(seconds);
let [tried, played] = [0, 0];
for (const text of mutants(1)) {
    if (Date.now() > end)
        break;
    ++tried;
    try {
        played += vm.runInContext('attempt(text)', Object.assign(context, {text}), {timeout: 20_000});
    } catch (error) {
        fs.writeFileSync(finding, text);
        throw error;
    }
}
assert.ok(played > 0 && played < tried);
console.log(`web: ${tried} files, of which ${played} were played`);
