// Scripted cases for what the add-on works out by itself, and the shared cases touch only in part.
import fs from 'node:fs';
import path from 'node:path';
import {newFolder, timesOf} from '../harness/index.js';

/** @import {Call, Case} from '../harness/cases.js' */
/** @import {Project} from '../harness/projects.js' */

/** @type {(count: number, seconds: number) => Call[]} */
const steps = (count, seconds) => Array.from({length: count}, () => ({do: 'step', seconds}));

/**
 * @param {string} name
 * @param {object} json
 */
export function projectFile(name, json) {
    const file = path.join(newFolder(), `${name}.flip.json`);
    fs.writeFileSync(file, JSON.stringify({format: 'fliptween', version: 2, ...json}));
    return file;
}

/**
 * Each animation once through, and then again in each skin.
 * @param {Project & {json: {skins?: {name: string}[]}}} project
 * @returns {Case}
 */
export function everyAnimation({name, file, json}) {
    /** @type {Call[]} */
    const pass = json.animations.flatMap(animation =>
        [{do: 'play', animation: animation.name, fade: 0}, ...steps(11, 2 * timesOf(animation)[1])]);
    /** @type {Call[]} */
    const skins = (json.skins ?? []).flatMap(skin => [{do: 'skin', name: skin.name, on: true}, ...pass]);
    return {name: `each animation of ${name}`, file, calls: [{do: 'stopMachines'}, ...pass, ...skins]};
}

/** @returns {Case} */
export function everyChase() {
    const families = ['Sine', 'Quad', 'Cubic', 'Quart', 'Quint', 'Expo', 'Circ', 'Back', 'Elastic', 'Bounce', 'Back(3)', 'Elastic(1.5, 0.2)', 'Bounce(0.7, 5)'];
    const eases = [...['easeIn', 'easeOut', 'easeInOut'].flatMap(side => families.map(family => side + family)),
        'linear', 'hold', 'bezier', 'ease', 'ease-in', 'ease-out', 'ease-in-out', 'step-start', 'step-end', 'steps(4)', 'steps(3, jump-both)',
        'steps(5, jump-none)', 'cubic-bezier(1, -0.4, 0, 1.6)', 'linear(0, 0.8 20% 40%, 0.3, 1)', 'spring(0)', 'spring(0.7)'];
    const chases = [...eases.map(ease => ({tween: {duration: 0.7, ease}})), {smooth: 9}, undefined,
        ...[-0.6, 0, 0.00001, 0.8].map(bounce => ({spring: {duration: 0.3, bounce}, faces: 'left'})),
        {spring: {stiffness: 300, damping: 9, mass: 2}}, {spring: {stiffness: 50, damping: 0}}];
    const nodes = chases.map((chase, index) => ({name: `n${index}`, x: index, chase}));
    nodes.push({name: 'crowd', x: 3, chase: {smooth: 5}, ...{copies: {count: 3, step: [9, 0]}}});
    /** @type {(x: number, y: number) => Call[]} */
    const send = (x, y) => nodes.map(({name}, index) => ({do: 'moveTo', node: name, x: x + index, y}));
    return {name: 'every ease and spring', file: projectFile('chases', {nodes}),
        calls: [...send(300, -40), ...steps(9, 0.0313), ...send(-200, -40), ...steps(30, 0.0313), ...steps(2, 3.1)]};
}

/**
 * Each formula slides one node along a blend, a pixel for each hundredth.
 * @returns {Case}
 */
export function everyFormula() {
    const ofOne = 'abs acos asin atan ceil cos cosh exp floor fract ln log log10 log2 round sign sin sinh sqrt tan tanh'.split(' ');
    const ofTwo = 'atan2 hypot max min mod pingpong pow step'.split(' ');
    const formulas = [
        ...ofOne.slice(0, 11).map((name, index) => `${name}(a) + ${ofOne[index + 10]}(b) / 3`),
        ...ofTwo.map(name => `${name}(a, b)`), 'clamp(a, b, 1) + lerp(a, b, .3)', 'smoothstep(a, b, 5e-1)', '-a^2 + 2^-b^2 - -1', 'a % b * 2 / 3 - 1 - a',
        '(a < b) + 2 * (a <= b) + 4 * (a > 1 == b >= 1)', '!a || b && a != 1 || false', 'min(sqrt(a), b) + max(b, asin(a))',
        'width / 100 + height / 100 + pi * true', 'скорость_2 * a', '(log2(8 * a) == 3) + (log10(1000 * a) == 3)', 'acos(a)', '1 / a'];
    /** @type {(index: number, end: number) => object} */
    const slide = (index, end) => ({name: `${index} ${end}`, duration: 1, loop: 'loop',
        tracks: [{node: `n${index}`, property: 'x', curve: {keys: [{time: 0, value: 100 * end}]}}]});
    const file = projectFile('formulas', {
        nodes: formulas.map((_, index) => ({name: `n${index}`})),
        animations: formulas.flatMap((_, index) => [slide(index, -20), slide(index, 20)]),
        inputs: [{name: 'a'}, {name: 'b'}, {name: 'скорость_2', value: 1.5}, {name: 'height', value: 7}],
        machines: formulas.map((by, index) => ({name: by, states: [{name: 'slide', play: {by, at: [[-20, `${index} -20`], [20, `${index} 20`]]}}]})),
    });
    const values = [-2.5, -0.4, 0, 0.5, 1, 2.25];
    return {name: 'every function and operator', file, calls: values.flatMap(a => values.flatMap(b =>
        [{do: 'input', name: 'a', value: a}, {do: 'input', name: 'b', value: b}, ...steps(1, 0.01)]))};
}

/**
 * Holds of every kind, states that are passed through, and more fades than a machine keeps.
 * @returns {Case}
 */
export function everyHold() {
    /** @type {(name: string, duration: number, loop: string, x: number) => object} */
    const animation = (name, duration, loop, x) => ({name, duration, loop,
        events: [{time: 0, name: 'start'}, {time: 0.4 * duration, name: 'mid'}, {time: duration, name: 'close'}],
        tracks: [{node: 'dot', property: 'x', curve: {keys: [{time: 0, value: x, ease: 'linear'}, {time: 0.3, value: -x}]}}]});
    const file = projectFile('holds', {
        fade: 0.9,
        nodes: [{name: 'dot'}],
        animations: [animation('a', 0.31, 'loop', 10), animation('b', 0.47, 'pingpong', 25), animation('c', 0.23, 'once', 40), animation('d', 0, 'once', 5)],
        inputs: [{name: 'v'}, {name: 'w'}, {name: 'p', trigger: 0.1}, {name: 'q', trigger: 0}, {name: 'r', trigger: 0.3}],
        machines: [
            {name: 'follower', add: true, states: [{name: 'x', on: 'p', play: {e: 'c', w: 'a', s: 'b'}, hold: 'mid'}, {name: 'y', play: null}]},
            {name: 'main', facing: {x: 'v', y: 'w', art: 'left'}, states: [
                {name: 'lap', on: 'p', play: 'a', sync: 's'}, {name: 'until', on: 'q', play: 'b', hold: 'mid', sync: 's'},
                {name: 'through', on: 'r', play: 'c', hold: null}, {name: 'empty', from: ['until'], play: 'd', hold: 'end'},
                {name: 'later', when: 'v > 0', after: 'close', play: 'c', speed: 'w'}, {name: 'rest', play: {ne: 'a', s: 'b'}, sync: 's'}]}],
    });
    let seed = 4243;
    const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
    return {name: 'every hold', file, calls: Array.from({length: 400}, () => {
        const name = 'vwpqr'[Math.floor(5 * random())];
        /** @type {Call} */
        const call = 'vw'.includes(name) ? {do: 'input', name, value: Math.round(4 * random() - 2)} : {do: 'fire', name};
        return [call, ...steps(1, random() ** 4)];
    }).flat()};
}
