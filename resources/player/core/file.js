import {largestNumber, slots} from './basics.js';

/**
 * The baked file.
 * @typedef {'hold' | 'loop' | 'pingpong' | 'offset' | 'linear'} Extrapolation
 * @typedef {{time: number, value: number | string | boolean, ease?: string, in?: number[], out?: number[]}} KeyJson
 * @typedef {{keys: KeyJson[], before?: Extrapolation, after?: Extrapolation}} CurveJson
 * @typedef {{name: string, rect: number[], rotated?: string, size?: number[], offset?: number[], pivot?: number[],
 *     points?: Record<string, number[]>, boxes?: Record<string, number[]>}} FrameJson
 * @typedef {{kind: 'ellipse' | 'rectangle', size: number[], color?: string, pivot?: number[]}} ShapeJson
 * @typedef {{stiffness: number, damping: number, mass?: number} | {duration: number, bounce?: number}} SpringJson
 * @typedef {{spring?: SpringJson, smooth?: number, tween?: {duration: number, ease?: string}, moving?: string, arrived?: string,
 *     faces?: 'either' | 'left' | 'right'}} ChaseJson
 * @typedef {{name: string, parent?: string, shape?: ShapeJson, ride?: string, needsPoint?: boolean, tintChildren?: boolean,
 *     blend?: 'normal' | 'add', stretchRule?: 'area' | 'linear', chase?: ChaseJson, meta?: {fliptweenChase?: ChaseJson}}
 *     & Record<string, unknown>} NodeJson
 * @typedef {{name: string, duration: number, loop?: 'once' | 'loop' | 'pingpong', fade?: number, next?: string,
 *     tracks?: {node: string, property: string, curve: CurveJson}[],
 *     events?: {time: number, name: string, meta?: {node?: unknown}}[]}} AnimationJson
 * @typedef {{name: string, value?: number | boolean, trigger?: number}} InputJson
 * @typedef {string | null | {by: string, at: [number, string][]}} MotionJson
 * @typedef {{name: string, when?: string, on?: string, from?: string[], after?: string, stay?: string, hold?: string | null,
 *     play?: MotionJson | Record<string, MotionJson>, speed?: string | number, fade?: number, sync?: string}} StateJson
 * @typedef {{name: string, states: StateJson[], facing?: {x: string, y?: string, art?: 'left' | 'right'}, add?: boolean}} MachineJson
 * @typedef {{width: number, height: number, origin: number[], fps: number, pixelArt: boolean, background?: string}} Stage
 * @typedef {{format: string, version: number, stage?: Partial<Stage>, fade?: number, nodes?: NodeJson[],
 *     sheets?: {name: string, image: string, frames?: FrameJson[]}[], curves?: (CurveJson & {name: string})[],
 *     animations?: AnimationJson[], skins?: {name: string, frames: Record<string, string>}[],
 *     sounds?: {name: string, file: string}[], inputs?: InputJson[], machines?: MachineJson[]}} SceneJson
 */

/**
 * Checks one value of the file, and throws if it is wrong. `place` is its path there.
 * @typedef {(value: any, place: string) => void} FileRule
 */

/** @type {(key: KeyJson) => boolean} */
export const isBezier = ({ease = 'bezier'}) => ease === 'bezier';

/** @type {(what: string, holds: (value: any) => boolean) => FileRule} */
const mustBe = (what, holds) => (value, place) => {
    if (!holds(value))
        throw new Error(`Fliptween: the file is broken: ${place} must be ${what}`);
};
/** @type {(rule: FileRule) => FileRule} */
const ifGiven = rule => (value, place) => value === undefined || rule(value, place);
/** @type {(rule: FileRule, least?: number) => FileRule} */
const aListOf = (rule, least = 0) => (list, place) => {
    mustBe(least > 0 ? `a list of ${least} or more` : 'a list', () => Array.isArray(list) && list.length >= least)(list, place);
    for (let index = 0; index < list.length; ++index)
        rule(list[index], `${place}[${index}]`);
};
/** @type {(rule: FileRule, least?: number) => FileRule} For parts that others refer to by name. */
const aNamedListOf = (rule, least) => (/** @type {{name: string}[]} */ list, place) => {
    aListOf(rule, least)(list, place);
    mustBe('a list of different names', () => new Set(list.map(({name}) => name)).size === list.length)(list, place);
};
const anyObject = mustBe('an object', value => typeof value === 'object' && value !== null && !Array.isArray(value));
/** @type {(needed: Record<string, FileRule>, optional?: Record<string, FileRule>) => FileRule} */
const anObject = (needed, optional = {}) => {
    const rules = [...Object.entries(needed), ...Object.entries(optional).map(([key, rule]) => /** @type {const} */ ([key, ifGiven(rule)]))];
    return (object, place) => {
        anyObject(object, place);
        for (const [key, rule] of rules)
            rule(object[key], place ? `${place}.${key}` : key);
    };
};
/** @type {(rule: FileRule) => FileRule} */
const aTableOf = rule => (table, place) => {
    anyObject(table, place);
    Object.entries(table).forEach(([key, value]) => rule(value, `${place}.${key}`));
};
/** @type {(...words: string[]) => FileRule} */
const oneOf = (...words) => mustBe(words.map(word => `"${word}"`).join(' or '), value => words.includes(value));
/** @type {(value: any) => boolean} */
const isFileNumber = value => typeof value === 'number' && Math.abs(value) <= largestNumber;
const aNumber = mustBe('a number from -1e15 to 1e15', isFileNumber);
const fromZero = mustBe('a number from 0 to 1e15', value => isFileNumber(value) && value >= 0);
const aboveZero = mustBe('a number from 1e-15 to 1e15', value => isFileNumber(value) && value >= 1 / largestNumber);
const aText = mustBe('a text', value => typeof value === 'string');
const aSwitch = mustBe('true or false', value => typeof value === 'boolean');
const aColor = mustBe('a colour, as "#rrggbb"', value => /^#[0-9a-f]{6}$/i.test(value));
const aPair = aListOf(aNumber, 2);

/** @type {Record<string, FileRule>} */
const propertyRules = {
    ...Object.fromEntries(Object.keys(slots).map(property => [property, aNumber])),
    tint: aColor, flashColor: aColor, frame: aText, flipX: aSwitch, flipY: aSwitch, visible: aSwitch,
};

/** @type {(valueRule: FileRule) => FileRule} */
const aCurveOf = valueRule => {
    const shape = anObject({keys: aListOf(anObject({time: aNumber, value: valueRule}, {in: aPair, out: aPair}), 1)});
    return (/** @type {CurveJson} */ curve, place) => {
        shape(curve, place);
        mustBe('in order of time', () => curve.keys.every((key, index) => index === 0 || curve.keys[index - 1].time <= key.time))(curve, `${place}.keys`);
    };
};
/** @type {FileRule} */
const aTrack = (track, place) => anObject({node: aText, curve: aCurveOf(propertyRules[track.property])})(track, place);
/** @type {FileRule} */
const aSpring = (spring, place) => (spring?.duration === undefined
    ? anObject({stiffness: aboveZero, damping: fromZero}, {mass: aboveZero})
    : anObject({duration: aboveZero}, {bounce: mustBe('above -1 and at most 1', value => isFileNumber(value) && value > -1 && value <= 1)}))(spring, place);
const aChase = anObject({}, {
    spring: aSpring, smooth: aboveZero, tween: anObject({duration: aboveZero}, {ease: aText}), moving: aText, arrived: aText,
    faces: oneOf('either', 'left', 'right'),
});
const aStop = mustBe('a number and a name', stop => isFileNumber(stop?.[0]) && typeof stop[1] === 'string');
/** @type {FileRule} */
const aMotion = (motion, place) => motion === null || typeof motion === 'string' || anObject({by: aText, at: aListOf(aStop, 1)})(motion, place);
/** @type {FileRule} */
const aMotionOrCompass = (play, place) => typeof play === 'object' && play !== null && !('by' in play)
    ? anObject({}, Object.fromEntries(['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'].map(point => [point, aMotion])))(play, place)
    : aMotion(play, place);

const aBakedFile = anObject({}, {
    stage: anObject({}, {width: aboveZero, height: aboveZero, origin: aPair}),
    fade: fromZero,
    sheets: aListOf(anObject({image: aText}, {frames: aListOf(anObject({name: aText, rect: aListOf(aNumber, 4)}, {
        size: aPair, offset: aPair, pivot: aPair, points: aTableOf(aPair), boxes: aTableOf(aListOf(aNumber, 4)),
    }))})),
    skins: aListOf(anObject({name: aText, frames: aTableOf(aText)})),
    sounds: aListOf(anObject({name: aText, file: aText})),
    curves: aListOf(aCurveOf(mustBe('given', value => value !== undefined))),
    nodes: aNamedListOf(anObject({name: aText}, {
        ...propertyRules, parent: aText, chase: aChase, blend: oneOf('normal', 'add'), stretchRule: oneOf('area', 'linear'),
        meta: (meta, place) => ifGiven(aChase)(meta?.fliptweenChase, `${place}.fliptweenChase`),
        shape: anObject({kind: oneOf('ellipse', 'rectangle'), size: aPair}, {color: aColor, pivot: aPair}),
    })),
    animations: aNamedListOf(anObject({name: aText, duration: fromZero}, {
        loop: oneOf('once', 'loop', 'pingpong'), fade: fromZero, next: aText, tracks: aListOf(aTrack),
        events: aListOf(anObject({time: fromZero, name: aText})),
    })),
    inputs: aNamedListOf(anObject({name: aText}, {
        trigger: fromZero, value: mustBe('a number, true or false', value => isFileNumber(value) || typeof value === 'boolean'),
    })),
    machines: aNamedListOf(anObject({name: aText, states: aNamedListOf(anObject({name: aText}, {
        when: aText, on: aText, from: aListOf(aText), after: aText, stay: aText, play: aMotionOrCompass, fade: fromZero, sync: aText,
    }), 1)}, {facing: anObject({x: aText}, {y: aText, art: oneOf('left', 'right')}), add: aSwitch})),
});

/** @param {SceneJson} json Its lists and their items are known to be lists and objects. */
function isBaked({nodes = [], curves = [], animations = [], skins}) {
    /** @type {(part: object, keys: string[]) => boolean} */
    const hasOnly = (part, keys) => Object.keys(part).every(key => keys.includes(key) || key === 'meta' || key === '$schema');
    /** @type {(curve?: CurveJson) => boolean} Handles that are left out would be the editor's automatic ones. */
    const isPlain = curve => Array.isArray(curve?.keys) && curve.keys.every((key, index, keys) => !key
        || (isBezier(key) ? index + 1 === keys.length || (key.out && keys[index + 1]?.in) : key.ease === 'linear' || key.ease === 'hold'));
    const nodeKeys = ['name', 'parent', 'shape', 'tintChildren', 'blend', 'stretchRule', 'chase', ...(skins ? ['ride', 'needsPoint'] : []), ...Object.keys(slots)];
    return nodes.every(node => hasOnly(node, nodeKeys)) && curves.every(isPlain)
        && animations.every(({duration, tracks = []}) => duration !== undefined && tracks.every(
            track => hasOnly(track, ['node', 'property', 'curve']) && Object.hasOwn(slots, track.property) && isPlain(track.curve)));
}

/**
 * Throws an Error that names the place of the first value that is of the wrong kind. `Scene` checks the names.
 * @param {SceneJson} json
 */
export function checkFile(json) {
    if (json?.format !== 'fliptween' || ![1, 2].includes(json.version))
        throw new Error('Fliptween: this is not a Fliptween file of version 1 or 2');
    const objects = aListOf(anyObject);
    anObject({}, {nodes: objects, curves: objects, animations: aListOf(anObject({}, {tracks: objects}))})(json, '');
    if (!isBaked(json))
        throw new Error('Fliptween: this file is not baked. Export it in the format "javascript" or "baked"');
    aBakedFile(json, '');
}
