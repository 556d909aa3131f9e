// The eases of a chase's tween, as exports spell them. Those of keys are baked.
import {clamp, instant} from './basics.js';
import {bezierParameter, cubicAt} from './bezier.js';
import {decay} from './spring.js';

/** @typedef {(share: number) => number} Ease From the share of the time, 0 to 1, to that of the change. */

const easeSynonyms = new Map([
    ['ease', 'cubic-bezier(0.25, 0.1, 0.25, 1)'], ['ease-in', 'cubic-bezier(0.42, 0, 1, 1)'], ['ease-out', 'cubic-bezier(0, 0, 0.58, 1)'],
    ['ease-in-out', 'cubic-bezier(0.42, 0, 0.58, 1)'], ['step-start', 'steps(1, jump-start)'], ['step-end', 'steps(1)'], ['hold', 'steps(1)'],
]);

/**
 * The height of a ball dropped from 1, whose last rebound lands at u = 1.
 * @param {number} restitution
 * @param {number} count
 * @param {number} u
 */
function ballHeight(restitution, count, u) {
    let total = 1;
    for (let rebound = 1; rebound <= count; ++rebound)
        total += 2 * restitution ** rebound;
    let [sinceApex, speed] = [u * total, 1];
    for (let rebound = 0; rebound < count && sinceApex > speed; ++rebound) {
        sinceApex -= speed * (1 + restitution);
        speed *= restitution;
    }
    return speed * speed - sinceApex * sinceApex;
}

/** @type {Record<string, (u: number, parameters: number[], isInOut: boolean) => number>} Each family's `easeIn`. */
const easeFamilies = {
    Sine: u => 1 - Math.cos(u * Math.PI / 2),
    Quad: u => u ** 2,
    Cubic: u => u ** 3,
    Quart: u => u ** 4,
    Quint: u => u ** 5,
    Expo: u => 2 ** (10 * u - 10),
    Circ: u => 1 - Math.sqrt(1 - u * u),
    Back: (u, [overshoot = 1.70158], isInOut) => u * u * (u + overshoot * (isInOut ? 1.525 : 1) * (u - 1)),
    Elastic: (u, [amplitude = 1, period = 0.3], isInOut) =>
        amplitude * 2 ** (10 * u - 10) * Math.sin((1 - u) * 2 * Math.PI / (period * (isInOut ? 1.5 : 1)) + Math.asin(1 / amplitude)),
    Bounce: (u, [restitution = 0.5, count = 3]) => ballHeight(restitution, count, 1 - u),
};

/**
 * @param {string[]} stops Each is a value and a percentage.
 * @returns {Ease}
 */
function easeThrough(stops) {
    const points = stops.map(stop => stop.split(/\s+/).map(parseFloat));
    return u => {
        let next = 1;
        while (next < points.length - 1 && points[next][1] <= 100 * u + instant)
            ++next;
        const [[from, start], [to, end]] = [points[next - 1], points[next] ?? []];
        return end - start < 1e-100 ? to : from + (to - from) * (100 * u - start) / (end - start);
    };
}

/**
 * @param {string} name
 * @param {string[]} words What stands between its brackets.
 * @returns {Ease | undefined}
 */
function easeNamed(name, words) {
    const numbers = words.map(Number);
    switch (name) {
    case 'linear':
        return words.length > 0 ? easeThrough(words) : u => u;
    case 'bezier':
        return u => u * u * (3 - 2 * u);
    case 'cubic-bezier':
        return u => cubicAt(0, numbers[1], numbers[3], 1, bezierParameter(numbers[0], numbers[2], u));
    case 'steps': {
        const jumps = numbers[0] + Number(words[1] === 'jump-both') - Number(words[1] === 'jump-none');
        const early = Number(['start', 'jump-start', 'jump-both'].includes(words[1]));
        return u => Math.min(Math.floor(u * numbers[0] + instant) + early, jumps) / jumps;
    }
    case 'spring': {
        /** @type {Ease} */
        const remaining = u => decay({stiffness: (7 / (1 - numbers[0])) ** 2, damping: 14}, {value: 1, velocity: 0}, u).value;
        return u => 1 - remaining(u) + u * remaining(1);
    }
    }
    const [, side, family = ''] = /^ease(InOut|In|Out)(\w+)$/.exec(name) ?? [];
    if (!Object.hasOwn(easeFamilies, family))
        return undefined;
    /** @type {Ease} */
    const into = u => easeFamilies[family](u, numbers, side === 'InOut');
    return u => u <= 0 || u >= 1 ? u : side === 'In' ? into(u) : side === 'Out' ? 1 - into(1 - u) : u < 0.5 ? into(2 * u) / 2 : 1 - into(2 - 2 * u) / 2;
}

/**
 * @param {string} text
 * @returns {Ease}
 */
export function parseEase(text) {
    const [, name = '', inside] = /^([\w-]+)(?:\((.*)\))?$/.exec(easeSynonyms.get(text) ?? text) ?? [];
    const ease = easeNamed(name, inside?.split(',').map(word => word.trim()) ?? []);
    if (!ease || !Number.isFinite(ease(0.5)))
        throw new Error(`Fliptween: ${JSON.stringify(text)} is not an ease`);
    return u => ease(clamp(u, 0, 1));
}
