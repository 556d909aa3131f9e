// Cases for what the web player works out itself: formulas, chases and the choices of machines. It runs in Node.js.
// Their keys are straight, so baking adds no error.
import fs from 'node:fs';
import path from 'node:path';
import {newFolder} from '../harness/index.js';

/** @import {Call, Case} from '../harness/cases.js' */

/** @param {object} parts */
function projectOf(parts) {
    const file = path.join(newFolder(), 'made.flip.json');
    fs.writeFileSync(file, JSON.stringify({format: 'fliptween', version: 2, ...parts}));
    return file;
}

/** @type {(node: string, property: string, ...keys: [number, number | boolean][]) => object} */
const track = (node, property, ...keys) => ({node, property, curve: {keys: keys.map(([time, value]) => ({time, value, ease: 'linear'}))}});
/** @type {(seconds: number) => Call} */
const step = seconds => ({do: 'step', seconds});

/**
 * Each formula blends its own node's x, at 1,000 px for 1.
 * @returns {Case}
 */
export function formulaCase() {
    const formulas = [
        'sin(a) + cos(b) * tan(a / 9)', 'asin(a / 4) - acos(b / 4)', 'atan(a) + atan2(a, b) + atan2(-a * 0, -1)', 'sinh(a) / cosh(b) + tanh(a)',
        'sqrt(a) + 1', 'exp(a / 2) - pow(b, 2) + pow(1, 0 / 0)', 'hypot(a, b) + log2(abs(a)) + log10(abs(b))', 'ln(a) - log(b)',
        'sign(a) + floor(b) * 2 + ceil(a) * 4', 'round(a) + fract(b)', 'min(a, sqrt(b)) + max(sqrt(a), b) * 3', 'clamp(a, -1, b) + clamp(0 / 0, 1, 2)',
        'mod(a, b) + a % -2', 'lerp(a, b, 1.5) + step(a, b)', 'smoothstep(a, b, .5) + pingpong(a, 1.25)', '-2^2 + 2^-a + 2^a^0', '1 / a',
        'a - b - 1 + +a * -b / 2', '(a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b)', '(a == b) + 2 * (a != b) + 4 * !a + 8 * !!b',
        'a || b && 0', 'a < b == b < a || false', '(a&&b)+true+!a^2', 'pi + width / 1e2', 'height * 2.5E-1', '速さ + __proto__ * abs(abs)',
    ];
    const names = ['a', 'b', 'height', '速さ', '__proto__', 'abs'];
    const file = projectOf({
        nodes: formulas.map(name => ({name})),
        animations: formulas.flatMap(name => [-1, 1].map(sign => ({name: `${sign} ${name}`, duration: 1, tracks: [track(name, 'x', [0, sign * 1e5])]}))),
        inputs: names.map((name, index) => ({name, value: index})),
        machines: formulas.map(name => ({name, states: [{name: '__proto__', play: {by: name, at: [[-100, `-1 ${name}`], [100, `1 ${name}`]]}}]})),
    });
    const values = [-2.5, -1, 0, 0.5, 1, 3.3];
    return {name: 'every function and operator', file, calls: values.flatMap(a => values.flatMap(b => [
        {do: 'input', name: 'a', value: a}, {do: 'input', name: 'b', value: b}, {do: 'input', name: '__proto__', value: a}, step(0.1)]))};
}

/**
 * The targets are far, so that a small error in an ease shows. A reload hands each node its neighbour's chase.
 * @returns {Case}
 */
export function chaseCase() {
    const eases = [
        ...['Sine', 'Quad', 'Cubic', 'Quart', 'Quint', 'Expo', 'Circ', 'Back', 'Elastic', 'Bounce']
            .flatMap(family => ['In', 'Out', 'InOut'].map(side => `ease${side}${family}`)),
        'linear', 'bezier', 'hold', 'ease', 'EASE-IN', 'ease-out', 'ease-in-out', 'step-start', 'step-end', 'cubic-bezier(1, -2, 0, 3)', 'steps(4)',
        'steps(3, start)', 'steps(5, jump-none)', 'steps(2, jump-both)', 'linear(0, 0.8 20% 40%, 1.2, 1)', 'spring(0.6)', 'easeInOutBack(3)',
        'easeOutElastic(1.5, 0.2)', 'easeInBounce(0.7, 5)',
    ];
    const chases = [
        undefined, {smooth: 9, faces: 'left'}, ...[-0.6, 0, 0.00005, 0.7, 1].map(bounce => ({spring: {duration: 0.3, bounce}, faces: 'right'})),
        {spring: {stiffness: 300, damping: 25, mass: 2}}, ...eases.map((ease, index) => ({tween: {duration: 0.7 + index / 97, ease}})),
    ];
    /** @type {(shift: number) => string} */
    const fileOf = shift => projectOf({version: 1, nodes: chases.map((_, index) =>
        ({name: `n${index}`, x: 7, chase: chases[(index + shift) % chases.length], meta: [undefined, {own: 1}, 'text'][index % 3]}))});
    /** @type {(x: number, y: number, steps: number) => Call[]} */
    const send = (x, y, steps) => [...chases.map((_, index) => /** @type {Call} */ ({do: 'moveTo', node: `n${index}`, x, y})), ...Array(steps).fill(step(0.0731))];
    return {name: 'every ease and spring of a chase', file: fileOf(0), calls: [
        ...send(5000, -900, 20), ...send(-3000, 0, 4), ...send(-3000, 0, 1), ...send(800, 0, 3), {do: 'reload', file: fileOf(0)}, step(0.1),
        {do: 'reload', file: fileOf(1)}, ...send(800, 0, 45), ...send(800.2, 0, 2)]};
}

/**
 * Machines that use every key at random, under random calls, with reloads into others of the same names.
 * @param {number} seed From 1.
 * @returns {Case}
 */
export function randomMachinesCase(seed) {
    let last = seed * 7919 + 104729;
    const random = () => (last = last * 48271 % 2147483647) / 2147483647;
    /** @type {<T>(...choices: T[]) => T} */
    const any = (...choices) => choices[Math.floor(random() * choices.length)];
    /** @type {<T>(chance: number, value: T) => T | undefined} */
    const maybe = (chance, value) => random() < chance ? value : undefined;
    const names = ['a', 'b', 'c', 'd', 'e'];
    const motion = () => random() < 0.7 ? any(...names) : {by: any('u', 'abs(v)'), at: [[-0.7, any(...names)], [0.4, any(...names)], [1.9, any(...names)]]};
    const compass = () => Object.fromEntries([1, 2, 3].map(() => [any('e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'), motion()]));
    const condition = () => any('u > 0', 'v < 0', 'on', '!on && u != 1', 'u + v >= 1', 'true');
    const conditions = () => ({
        when: maybe(0.5, condition()), on: maybe(0.4, any('hit', 'go')), from: maybe(0.4, [...new Set([any(...names), 'e'])]),
        after: maybe(0.2, any('p', 'q')), stay: maybe(0.25, condition()), hold: maybe(0.4, any('end', 'p', 'q', null)),
    });
    const newFile = () => projectOf({
        fade: any(0, 0.31),
        nodes: [{name: 'root', x: 3, chase: {smooth: 20, arrived: maybe(0.5, 'a')}}, {name: 'limb', parent: 'root', y: 5, shape: {kind: 'ellipse', size: [2, 2]}}],
        animations: names.map(name => {
            const duration = 0.1 + random() * 0.5;
            return {
                name, duration, loop: any('once', 'loop', 'pingpong'), fade: maybe(0.3, random()),
                // Not just after 0: a state that is entered again at such a pace fades in shares so equal that rounding picks the faintest.
                events: [0, (0.3 + 0.7 * random()) * duration, duration].filter(() => random() < 0.5).map(time => ({time, name: any('p', 'q')})),
                tracks: [
                    track(any('root', 'limb'), any('x', 'y', 'rotation'), [0, 90 * random()], [duration, -90 * random()]),
                    ...random() < 0.4 ? [track('limb', any('visible', 'flipY'), [0, any(true, false)])] : []],
            };
        }),
        inputs: [{name: 'u'}, {name: 'v', value: any(0, 1)}, {name: 'on', value: false}, {name: 'hit', trigger: 0}, {name: 'go', trigger: 0.23}],
        machines: ['first', 'second', 'third'].map((name, index) => ({
            name, add: index > 0 ? any(true, false) : undefined, facing: maybe(0.5, {x: 'u', y: maybe(0.7, 'v'), art: any('left', 'right')}),
            states: names.map(state => ({
                name: state, ...state === 'e' ? {} : conditions(), play: maybe(0.7, any(/** @type {() => unknown} */ (motion), motion, compass, () => null)()),
                speed: maybe(0.3, any('abs(u)', 'v + 1', '1.7')), fade: maybe(0.4, any(0, 0.13, 3)), sync: maybe(0.5, 'legs'),
            })),
        })),
    });
    const files = [newFile(), newFile()];
    /** @type {() => Call} */
    const rare = () => any(/** @type {Call} */ ({do: 'reload', file: any(...files)}), {do: 'reload', file: any(...files)}, {do: 'startMachines'},
        {do: 'layer', animation: any(...names), weight: random()}, {do: 'moveTo', node: 'root', x: 40 * random(), y: 0});
    /** @type {() => Call} */
    const usual = () => any(/** @type {Call} */ ({do: 'fire', name: any('hit', 'go')}), {do: 'input', name: any('u', 'v', 'on'), value: any(-1, 0, 0, 1, 2)});
    /** @type {(index: number) => Call[]} A play that covers the machines is stopped soon. */
    const covering = index => index % 20 === 5 ? [{do: 'play', animation: any(...names), as: 'own', weight: any(1, 0.6)}]
        : index % 20 === 8 ? [{do: 'stop', play: 'own', fade: 0.17}, {do: 'play', animation: 'a', as: 'own', weight: 0}] : [];
    return {name: `machines at random, ${seed}`, file: files[0], calls: Array.from({length: 150}, (_, index) =>
        [...covering(index), random() < 0.1 ? rare() : usual(), step(any(0, 0.03, 0.2, 1.5) * random())]).flat()};
}
