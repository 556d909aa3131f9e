// A scene's inputs and machines, with their defaults filled in and their names looked up.
import {named} from './basics.js';
import {parseFormula} from './formula.js';

/** @import {InputJson, MachineJson, MotionJson, StateJson} from './file.js' */
/** @import {Formula, FormulaNames} from './formula.js' */
/** @import {Timeline} from './timeline.js' */

/**
 * `initial` is 1 or 0 for a switch. A trigger stays pending for `pendingSeconds`.
 * @typedef {{name: string, index: number, kind: 'number' | 'switch' | 'trigger', initial: number, pendingSeconds: number}} Input
 */
/**
 * A blend. A lone animation is one of one stop, and it has none if it plays nothing.
 * @typedef {{by?: Formula, stops: {value: number, timeline: Timeline}[]}} Motion
 */
/**
 * @typedef {object} State
 * @property {string} name
 * @property {Formula} [when]
 * @property {Formula} [stay] Absent if it stays only while it is held.
 * @property {Formula} [speed]
 * @property {Input} [on]
 * @property {Set<string>} [from] Absent if it can be entered from any state.
 * @property {string} [after]
 * @property {boolean} holdsToEnd
 * @property {string} [holdsUntil]
 * @property {number} [fade]
 * @property {string} [sync]
 * @property {Motion[]} motions One, or one for each of the `compassPoints`.
 */
/**
 * @typedef {object} Machine
 * @property {string} name
 * @property {number} index
 * @property {State[]} states
 * @property {{x: Formula, y?: Formula}} [facing]
 * @property {number} artDirection 1 if the art looks to the right, and -1 if to the left.
 * @property {boolean} replaces Whether it replaces the values of the machines before it, or else adds to them.
 * @property {number} fade Seconds of fade into a state that plays nothing, and has no fade of its own.
 * @property {Set<string>} awaited The events that an `after` or a `hold` waits for.
 */
/** @typedef {FormulaNames & {animations: Map<string, Timeline>, fade: number}} MachineParts What a machine refers to. */

/** Clockwise from +x, 45° apart. */
export const compassPoints = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'];

/**
 * @param {InputJson} json
 * @param {number} index
 * @returns {Input}
 */
export function readInput({name, value = 0, trigger}, index) {
    const kind = trigger !== undefined ? 'trigger' : typeof value === 'boolean' ? 'switch' : 'number';
    return {name, index, kind, initial: Number(value), pendingSeconds: trigger ?? 0};
}

/** @type {(text: string | number | undefined, parts: MachineParts) => Formula | undefined} */
const formulaIfGiven = (text, parts) => text === undefined || text === '' ? undefined : parseFormula(String(text), parts);

/**
 * @param {MotionJson | undefined} json
 * @param {MachineParts} parts
 * @returns {Motion}
 */
function readMotion(json, parts) {
    if (typeof json === 'string')
        return {stops: [{value: 0, timeline: named(parts.animations, json, 'animation')}]};
    const stops = (json?.at ?? []).map(([value, name]) => ({value, timeline: named(parts.animations, name, 'animation')}));
    return {by: formulaIfGiven(json?.by, parts), stops};
}

/**
 * @param {StateJson} json
 * @param {MachineParts} parts
 * @returns {State}
 */
function readState({name, when, on, from, after, stay, hold = on === undefined ? null : 'end', play = name, speed, fade, sync}, parts) {
    const trigger = on === undefined ? undefined : named(parts.inputs, on, 'input');
    if (trigger && trigger.kind !== 'trigger')
        throw new Error(`Fliptween: the state ${JSON.stringify(name)} is on ${JSON.stringify(on)}, which is not a trigger`);
    const isCompass = typeof play === 'object' && play !== null && !('by' in play);
    const motions = isCompass ? compassPoints.map(point => play[point]) : [/** @type {MotionJson} */ (play)];
    return {
        name, on: trigger, from: from?.length ? new Set(from) : undefined, after, fade, sync,
        when: formulaIfGiven(when, parts),
        stay: formulaIfGiven(stay ?? (trigger ? undefined : when), parts),
        speed: formulaIfGiven(speed, parts),
        holdsToEnd: hold === 'end',
        holdsUntil: hold && hold !== 'end' ? hold : undefined,
        motions: motions.map(motion => readMotion(motion, parts)),
    };
}

/**
 * @param {MachineJson} json
 * @param {number} index
 * @param {MachineParts} parts
 * @returns {Machine}
 */
export function readMachine({name, facing, add = false, ...json}, index, parts) {
    const states = json.states.map(state => readState(state, parts));
    states[states.length - 1].stay = () => 1;
    const byName = new Map(states.map(state => [state.name, state]));
    states.forEach(({from}) => from?.forEach(source => named(byName, source, 'state')));
    return {
        name, index, states,
        facing: facing && {x: parseFormula(facing.x, parts), y: formulaIfGiven(facing.y, parts)},
        artDirection: facing?.art === 'left' ? -1 : 1,
        replaces: index > 0 && !add,
        fade: parts.fade,
        awaited: new Set(states.flatMap(({after, holdsUntil}) => [after ?? [], holdsUntil ?? []].flat())),
    };
}
