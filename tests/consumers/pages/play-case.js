// Plays a scripted case in the web player as it is exported, and gives rows as the runtime does. It runs in Node.js.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {exportProject, features} from '../harness/index.js';

/** @import {Play, Player, SceneJson} from '../../../resources/player/fliptween.js' */
/** @import {Call, Case, Row} from '../harness/cases.js' */

const {folder} = exportProject(features.file, 'javascript', 'hero.json');
fs.writeFileSync(path.join(folder, 'package.json'), '{"type": "module"}');
/** @type {typeof import('../../../resources/player/fliptween.js')} */
export const web = await import(pathToFileURL(path.join(folder, 'fliptween.js')).href);

/** @type {Map<string, string>} */
const exportedTexts = new Map();

/**
 * @param {string} project Its file.
 * @param {boolean} fitted
 * @returns {SceneJson}
 */
export function exportedJson(project, fitted) {
    const key = `${fitted} ${project}`;
    const text = exportedTexts.get(key) ?? fs.readFileSync(exportProject(project, 'javascript', 'out.json', fitted ? {fitted} : {}).file, 'utf8');
    exportedTexts.set(key, text);
    return JSON.parse(text);
}

/**
 * @param {Player} player
 * @param {number} seconds
 * @returns {Row}
 */
function rowAfter(player, seconds) {
    /** @type {Row['events']} */
    const events = [];
    const leavers = [
        player.onEvent(({kind, name, node, animation}) => events.push({kind, name, node, animation})),
        player.onState(({kind, machine, state}) => events.push({kind, machine, name: state})),
    ];
    const returned = player.advance(seconds);
    leavers.forEach(leave => leave());
    assert.equal(returned.length + player.stateEvents().length, events.length);

    const pose = player.pose();
    const shown = pose.nodes.filter(node => node.shown);
    return {
        events,
        states: Object.fromEntries([...player.scene.machines.keys()].map(machine => [machine, player.state(machine)])),
        mirrored: player.isMirrored(),
        nodes: Object.fromEntries(pose.nodes.map(({name, world, frame}) => [name, {world, frame: frame?.name ?? ''}])),
        drawn: pose.backToFront.map(index => pose.nodes[index]).filter(node => node.art)
            .map(({name, alpha, drawTint, drawFlash}) => ({node: name, alpha, tint: [...drawTint], flash: drawFlash})),
        boxes: shown.flatMap(({name: node, frame}) => [...frame?.boxes.keys() ?? []]
            .map(name => ({node, name, corners: pose.box(node, name)?.map(({x, y}) => [x, y]) ?? []}))),
        points: shown.flatMap(({name: node, frame}) => [...frame?.points.keys() ?? []]
            .map(name => ({node, name, position: Object.values(pose.point(node, name) ?? {})}))),
    };
}

/**
 * @param {Case} scripted
 * @param {boolean} fitted
 */
export function playCase({file, calls}, fitted) {
    const player = new web.Player(new web.Scene(exportedJson(file, fitted)));
    /** @type {Map<string | undefined, Play>} */
    const plays = new Map();
    /** @type {Row[]} */
    const rows = [];
    const perform = (/** @type {Call} */ call) => {
        switch (call.do) {
        case 'play': case 'blend': case 'layer': return plays.set(call.as, player[call.do](call.animation, call));
        case 'stop': return player.stop(plays.get(call.play) ?? assert.fail(call.play), call.fade);
        case 'weight': return (plays.get(call.play) ?? assert.fail(call.play)).setWeight(call.weight, call.fade);
        case 'speed': return player.speed = call.speed;
        case 'input': return player.setInput(call.name, call.value);
        case 'fire': return player.fire(call.name);
        case 'skin': return player.setSkin(call.name, call.on);
        case 'moveTo': return player.moveTo(call.node, call);
        case 'stopMachines': case 'startMachines': return player[call.do]();
        case 'reload': return player.setScene(new web.Scene(exportedJson(call.file, fitted)));
        case 'step': return rows.push(rowAfter(player, call.seconds));
        default: return assert.fail(`An unknown call: ${JSON.stringify(call)}`);
        }
    };
    calls.forEach(perform);
    return rows;
}
