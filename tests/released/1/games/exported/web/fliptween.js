// Plays Fliptween's baked export. It needs no library and draws nothing: the adapters beside it do.
// Units are seconds, pixels and clockwise degrees, with y down. MIT licence.

/** @typedef {[number, number, number, number, number, number]} Matrix [a, b, c, d, e, f], as in SVG and canvas. */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {'hold' | 'loop' | 'pingpong' | 'offset' | 'linear'} Extrapolation */
/**
 * The baked file.
 * @typedef {{time: number, value: number | string | boolean, ease: string}} KeyJson
 * @typedef {{keys: KeyJson[], before?: Extrapolation, after?: Extrapolation}} CurveJson
 * @typedef {{name: string, rect: number[], rotated?: string, size?: number[], offset?: number[], pivot?: number[],
 *     points?: Record<string, number[]>, boxes?: Record<string, number[]>}} FrameJson
 * @typedef {{kind: 'ellipse' | 'rectangle', size: number[], color?: string, pivot?: number[]}} ShapeJson
 * @typedef {{name: string, parent?: string, shape?: ShapeJson} & Record<string, unknown>} NodeJson
 * @typedef {{name: string, duration: number, loop?: 'once' | 'loop' | 'pingpong', fade?: number, next?: string,
 *     tracks?: {node: string, property: string, curve: CurveJson}[], events?: Cue[]}} AnimationJson
 * @typedef {{width: number, height: number, origin: number[], fps: number, pixelArt: boolean, background?: string}} Stage
 * @typedef {{format: string, version: number, stage: Stage, fade?: number, nodes?: NodeJson[],
 *     sheets?: {name: string, image: string, frames?: FrameJson[]}[], curves?: (CurveJson & {name: string})[],
 *     animations?: AnimationJson[]}} SceneJson
 */
/** @typedef {{time: number, name: string}} Cue */

/** Times closer than this are one instant. */
export const instant = 1e-9;
/** A step that would pass more events than this is cut short. */
export const mostEvents = 1e6;

// A node's state is a row of numbers. Those from `frame` on are never mixed.
export const slots = {x: 0, y: 1, rotation: 2, scaleX: 3, scaleY: 4, opacity: 5, tint: 6, frame: 9, flipX: 10, flipY: 11, visible: 12};
export const defaultRow = [0, 0, 0, 1, 1, 1, 1, 1, 1, -1, 0, 0, 1];
export const rowSize = defaultRow.length;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(time: number, period: number) => number} */
export const cycleOf = (time, period) => Math.floor((time + instant) / period);
/** @type {(time: number, period: number) => number} */
export const wrapped = (time, period) => clamp(time - cycleOf(time, period) * period, 0, period);
/** @type {(color: string) => number[]} */
export const channelsOf = color => [1, 3, 5].map(at => parseInt(color.slice(at, at + 2), 16) / 255);

/**
 * @template T
 * @param {Map<string, T>} parts
 * @param {string} name
 * @param {string} kind
 */
export function named(parts, name, kind) {
    const part = parts.get(name);
    if (part === undefined)
        throw new Error(`Fliptween: there is no ${kind} named ${JSON.stringify(name)}`);
    return part;
}

/**
 * @param {number} value
 * @param {string} what
 * @param {number} [least]
 */
export function checked(value, what, least = -Infinity) {
    if (!Number.isFinite(value) || value < least)
        throw new RangeError(`Fliptween: ${what} cannot be ${value}`);
    return value;
}

/**
 * `a` after `b`.
 * @param {Matrix} a
 * @param {Matrix} b
 * @returns {Matrix}
 */
export function multiply(a, b) {
    return [a[0] * b[0] + a[2] * b[1], a[1] * b[0] + a[3] * b[1], a[0] * b[2] + a[2] * b[3], a[1] * b[2] + a[3] * b[3],
        a[0] * b[4] + a[2] * b[5] + a[4], a[1] * b[4] + a[3] * b[5] + a[5]];
}

/**
 * As 0xrrggbb.
 * @param {number[]} channels From 0 to 1.
 * @param {number[]} [tint] Multiplies them.
 */
export function packColor(channels, tint = [1, 1, 1]) {
    return channels.reduce((packed, channel, index) => packed << 8 | Math.round(255 * channel * tint[index]), 0);
}

/** Straight lines and holds between keys. */
export class Curve {
    /**
     * @param {CurveJson} json
     * @param {number[]} values One for each key.
     */
    constructor({keys, before = 'hold', after = 'hold'}, values) {
        this.times = keys.map(key => key.time);
        this.holds = keys.map(key => key.ease === 'hold');
        this.values = values;
        this.before = before;
        this.after = after;
    }

    /** @param {number} time */
    at(time) {
        const {times, values} = this;
        const last = times.length - 1;
        const isEarly = time < times[0] - instant;
        if (!isEarly && time <= times[last] + instant)
            return this.#inside(time);

        const [rule, end, segment] = isEarly ? [this.before, 0, 0] : [this.after, last, last - 1];
        const span = times[last] - times[0];
        if (rule === 'hold' || span < instant)
            return values[end];
        if (rule === 'linear')
            return values[end] + this.#slope(segment) * (time - times[end]);
        const cycle = cycleOf(time - times[0], span);
        const along = wrapped(time - times[0], span);
        if (rule === 'pingpong' && cycle % 2 !== 0)
            return this.#inside(times[last] - along);
        return this.#inside(times[0] + along) + (rule === 'offset' ? cycle * (values[last] - values[0]) : 0);
    }

    /** @param {number} key */
    #slope(key) {
        const width = this.times[key + 1] - this.times[key];
        return this.holds[key] || !(width >= instant) ? 0 : (this.values[key + 1] - this.values[key]) / width;
    }

    /** @param {number} time */
    #inside(time) {
        const key = Math.max(countUpTo(this.times, time + instant) - 1, 0);
        return this.values[key] + this.#slope(key) * Math.max(time - this.times[key], 0);
    }
}

/**
 * How many of the sorted `times` are at or before `time`.
 * @param {number[]} times
 * @param {number} time
 */
export function countUpTo(times, time) {
    let low = 0;
    for (let high = times.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/** One animation of a scene. */
export class Timeline {
    /**
     * @param {AnimationJson} json
     * @param {number} fade The project's.
     * @param {{cell: number, curve: Curve}[]} tracks
     */
    constructor(json, fade, tracks) {
        this.name = json.name;
        this.duration = json.duration;
        this.loop = json.loop ?? 'once';
        this.fade = json.fade ?? fade;
        // Animations of no length that followed each other would never let time pass.
        this.next = json.duration >= 1e-6 ? json.next : undefined;
        this.events = json.events ?? [];
        this.tracks = tracks;
        this.repeats = this.loop !== 'once' && this.duration > instant;
        /** Seconds until it repeats. */
        this.period = this.loop === 'pingpong' ? 2 * this.duration : this.duration;
        const inner = this.events.filter(({time}) => time > instant && time < this.duration - instant);
        const back = this.loop === 'pingpong' ? inner.map(({time, name}) => ({time: this.period - time, name})) : [];
        /** The events of one period, with a ping-pong's way back. */
        this.cues = this.events.concat(back.reverse());
        this.cueTimes = this.cues.map(cue => cue.time);
    }

    /**
     * Any time, wrapped, turned or stopped into one pass.
     * @param {number} time
     */
    localTime(time) {
        const along = this.repeats ? wrapped(time, this.period) : clamp(time, 0, this.duration);
        return along > this.duration ? this.period - along : along;
    }

    /**
     * @param {number} time
     * @param {Float64Array} rows
     */
    apply(time, rows) {
        const local = this.localTime(time);
        for (const {cell, curve} of this.tracks)
            rows[cell] = curve.at(local);
    }
}

/**
 * What a node draws fills (0, 0) to (`width`, `height`), which `toNode` maps into the node.
 * A frame's pixels start at (`x`, `y`) in the image `scene.images[sheet]`.
 * @typedef {{name: string, sheet: number, x: number, y: number, width: number, height: number, toNode: Matrix,
 *     pivot: number[], points: Map<string, number[]>, boxes: Map<string, number[]>}} Frame
 * @typedef {{kind: 'ellipse' | 'rectangle', color: number[], width: number, height: number, toNode: Matrix}} Shape
 */

/**
 * @param {FrameJson} json
 * @param {number} sheet
 * @returns {Frame}
 */
function readFrame({name, rect: [x, y, width, height], rotated = 'none', offset = [0, 0], ...json}, sheet) {
    const size = json.size ?? (rotated === 'none' ? [width, height] : [height, width]);
    const pivot = json.pivot ?? [size[0] / 2, size[1] / 2];
    const [left, top] = [offset[0] - pivot[0], offset[1] - pivot[1]];
    /** @type {Matrix} */
    const toNode = rotated === 'cw' ? [0, -1, 1, 0, left, top + width]
        : rotated === 'ccw' ? [0, 1, -1, 0, left + height, top] : [1, 0, 0, 1, left, top];
    const [points, boxes] = [json.points, json.boxes].map(places => new Map(Object.entries(places ?? {})));
    return {name, sheet, x, y, width, height, toNode, pivot, points, boxes};
}

/**
 * @param {ShapeJson} json
 * @returns {Shape}
 */
function readShape({kind, size: [width, height], color = '#ffffff', pivot = [width / 2, height / 2]}) {
    return {kind, color: channelsOf(color), width, height, toNode: [1, 0, 0, 1, -pivot[0], -pivot[1]]};
}

/** @param {SceneJson} json */
function isBaked({nodes = [], curves = [], animations = []}) {
    /** @type {(part: object, keys: string[]) => boolean} */
    const hasOnly = (part, keys) => Object.keys(part).every(key => keys.includes(key) || key === 'meta' || key === '$schema');
    /** @type {(curve?: CurveJson) => boolean} */
    const isStraight = curve => curve?.keys?.every(({ease}) => ease === 'linear' || ease === 'hold') ?? false;
    return nodes.every(node => hasOnly(node, ['name', 'parent', 'shape', ...Object.keys(slots)])) && curves.every(isStraight)
        && animations.every(({duration, tracks = []}) => duration >= 0 && tracks.every(
            track => hasOnly(track, ['node', 'property', 'curve']) && track.property in slots && isStraight(track.curve)));
}

/** A baked file, ready to play. It never changes, so any number of players can share it. */
export class Scene {
    #frameIndexes;
    #curves;

    /** @param {SceneJson} json */
    constructor(json) {
        if (json?.format !== 'fliptween' || json.version !== 1)
            throw new Error('Fliptween: this is not a Fliptween file of version 1');
        if (!isBaked(json))
            throw new Error('Fliptween: this file is not baked. Export it in the format "javascript" or "baked"');
        const {sheets = [], nodes = [], curves = [], animations = []} = json;
        this.stage = json.stage;
        /** File names, from the folder of the baked file. */
        this.images = sheets.map(sheet => sheet.image);
        this.frames = sheets.flatMap(({frames = []}, sheet) => frames.map(frame => readFrame(frame, sheet)));
        this.#frameIndexes = new Map(this.frames.map(({name}, index) => [name, index]));
        this.#curves = new Map(curves.map(curve => [curve.name, curve]));

        this.nodeIndexes = new Map(nodes.map(({name}, index) => [name, index]));
        /** From back to front. `parent` is an index, or -1. */
        this.nodes = nodes.map(({name, parent, shape}) => ({
            name, parent: parent === undefined ? -1 : named(this.nodeIndexes, parent, 'node'), shape: shape && readShape(shape),
        }));
        /** @type {number[][]} */
        const children = [[], ...nodes.map(() => [])];
        this.nodes.forEach(({parent}, index) => children[parent + 1].push(index));
        this.parentsFirst = children[0];
        for (const index of this.parentsFirst)
            children[index + 1].forEach(child => this.parentsFirst.push(child));

        this.rest = new Float64Array(nodes.length * rowSize);
        nodes.forEach((node, index) => {
            this.rest.set(defaultRow, index * rowSize);
            for (const [property, slot] of Object.entries(slots).filter(([key]) => key in node))
                this.rest.set(this.#numbersOf(property, node[property]), index * rowSize + slot);
        });
        this.animations = new Map(animations.map(animation => [animation.name, this.#readAnimation(animation, json.fade ?? 0)]));
    }

    /** @param {string} name */
    animation(name) {
        return named(this.animations, name, 'animation');
    }

    /**
     * A shared curve as a function of time, for motion that the game applies itself.
     * @param {string} name
     * @returns {(time: number) => number}
     */
    curve(name) {
        const json = named(this.#curves, name, 'curve');
        if (typeof json.keys[0].value !== 'number')
            throw new Error(`Fliptween: the keys of the curve ${JSON.stringify(name)} are not numbers`);
        const curve = new Curve(json, json.keys.map(key => Number(key.value)));
        return time => curve.at(checked(time, 'a time'));
    }

    /**
     * @param {string} property
     * @param {unknown} value
     */
    #numbersOf(property, value) {
        if (property === 'tint')
            return channelsOf(String(value));
        return [property === 'frame' ? named(this.#frameIndexes, String(value), 'frame') : Number(value)];
    }

    /**
     * @param {AnimationJson} json
     * @param {number} fade
     */
    #readAnimation(json, fade) {
        return new Timeline(json, fade, (json.tracks ?? []).flatMap(({node, property, curve}) => {
            const cell = named(this.nodeIndexes, node, 'node') * rowSize + slots[/** @type {keyof typeof slots} */ (property)];
            const values = curve.keys.map(key => this.#numbersOf(property, key.value));
            return values[0].map((_, channel) => ({cell: cell + channel, curve: new Curve(curve, values.map(all => all[channel]))}));
        }));
    }
}

/**
 * Fetches a baked file. `imageUrls` has the address of each of `scene.images`.
 * @param {string | URL} url
 */
export async function loadScene(url) {
    const response = await fetch(url);
    if (!response.ok)
        throw new Error(`Fliptween: ${url} cannot be loaded: ${response.status} ${response.statusText}`);
    const scene = new Scene(await response.json());
    return {scene, imageUrls: scene.images.map(image => new URL(encodeURIComponent(image), response.url).href)};
}

/** One node at one instant. All but `world`, `shown` and `alpha` are in its parent, with the flips in the scales. */
export class NodePose {
    x = 0;
    y = 0;
    rotation = 0;
    scaleX = 1;
    scaleY = 1;
    /** As animated, so it may leave [0, 1]. */
    opacity = 1;
    visible = true;
    /** Red, green and blue, from 0 to 1. */
    tint = [1, 1, 1];
    /** @type {Frame | undefined} */
    frame;
    /** @type {Matrix} Through all its parents. */
    world = [1, 0, 0, 1, 0, 0];
    /** Whether it and all its parents are visible. */
    shown = true;
    /** The opacity to draw it with, its parents' included. */
    alpha = 1;

    /** @param {{name: string, shape?: Shape}} node */
    constructor({name, shape}) {
        this.name = name;
        /** Drawn while it has no frame. */
        this.shape = shape;
    }

    /** What it draws now, if anything. */
    get art() {
        return this.shown && this.alpha > 0 ? this.frame ?? this.shape : undefined;
    }
}

/** Every node of a scene at one instant. Its objects are reused from one instant to the next. */
export class Pose {
    #rows;

    /** @param {Scene} scene */
    constructor(scene) {
        this.scene = scene;
        /** From back to front. */
        this.nodes = scene.nodes.map(node => new NodePose(node));
        this.#rows = scene.rest.slice();
        this.place(scene.rest);
    }

    /**
     * Takes the pose of an animation at any time, which wraps or stops as the animation does.
     * @param {string} animation
     * @param {number} time
     */
    sample(animation, time) {
        this.#rows.set(this.scene.rest);
        this.scene.animation(animation).apply(checked(time, 'a time'), this.#rows);
        return this.place(this.#rows);
    }

    /** @param {string} name */
    node(name) {
        return this.nodes[named(this.scene.nodeIndexes, name, 'node')];
    }

    /**
     * Where a named point of a node's frame is. Undefined while the node is hidden or its frame has none.
     * @param {string} node
     * @param {string} name
     */
    point(node, name) {
        return this.#corners(node, frame => frame.points.get(name))?.[0];
    }

    /**
     * The four corners of a named box, from its top left and clockwise in the frame. Undefined as for `point`.
     * @param {string} node
     * @param {string} name
     */
    box(node, name) {
        return this.#corners(node, frame => frame.boxes.get(name));
    }

    /**
     * @param {string} name
     * @param {(frame: Frame) => number[] | undefined} find
     * @returns {Point[] | undefined}
     */
    #corners(name, find) {
        const {frame, shown, world: [a, b, c, d, e, f]} = this.node(name);
        const found = shown && frame && find(frame);
        if (!found)
            return undefined;
        const [left, top, width = 0, height = 0] = found;
        return [[0, 0], [width, 0], [width, height], [0, height]].map(([dx, dy]) => {
            const [x, y] = [left + dx - frame.pivot[0], top + dy - frame.pivot[1]];
            return {x: a * x + c * y + e, y: b * x + d * y + f};
        });
    }

    /**
     * For `Player`.
     * @param {Float64Array} rows
     */
    place(rows) {
        for (const index of this.scene.parentsFirst) {
            const node = this.nodes[index];
            const at = index * rowSize;
            node.x = rows[at + slots.x];
            node.y = rows[at + slots.y];
            node.rotation = rows[at + slots.rotation];
            node.scaleX = rows[at + slots.scaleX] * (rows[at + slots.flipX] ? -1 : 1);
            node.scaleY = rows[at + slots.scaleY] * (rows[at + slots.flipY] ? -1 : 1);
            node.opacity = rows[at + slots.opacity];
            node.visible = rows[at + slots.visible] !== 0;
            for (let channel = 0; channel < 3; ++channel)
                node.tint[channel] = clamp(rows[at + slots.tint + channel], 0, 1);
            node.frame = rows[at + slots.frame] < 0 ? undefined : this.scene.frames[rows[at + slots.frame]];

            // Exact at right angles, so that pixel art stays on its grid.
            const snap = node.rotation % 90 === 0 ? Math.round : Number;
            const cos = snap(Math.cos(node.rotation * Math.PI / 180));
            const sin = snap(Math.sin(node.rotation * Math.PI / 180));
            /** @type {Matrix} */
            const local = [cos * node.scaleX, sin * node.scaleX, -sin * node.scaleY, cos * node.scaleY, node.x, node.y];
            const parentIndex = this.scene.nodes[index].parent;
            const parent = parentIndex < 0 ? undefined : this.nodes[parentIndex];
            node.world = parent ? multiply(parent.world, local) : local;
            node.shown = node.visible && (parent?.shown ?? true);
            node.alpha = clamp(node.opacity, 0, 1) * (parent?.alpha ?? 1);
        }
        return this;
    }
}

/** One run of one animation. A player makes them. */
export class Play {
    /** @type {'active' | 'finished' | 'leaving'} Only an active play can still report its end. */
    state = 'active';
    /** Whether a `once` animation stands at the end that it last ran into. */
    finished = false;
    /** In the animation's period, so on a ping-pong's way back it is past the duration. */
    position = 0;
    #hasMoved = false;
    #fade = {from: 0, to: 0, length: 0, elapsed: 0};

    /**
     * @param {Timeline} timeline
     * @param {boolean} isLayer
     * @param {Required<PlayOptions>} options
     */
    constructor(timeline, isLayer, {fade, weight, speed, start}) {
        this.timeline = timeline;
        this.isLayer = isLayer;
        this.speed = speed;
        /** Seconds that a layer takes to leave when it finishes. */
        this.fadeOut = fade;
        this.seek(start);
        this.setWeight(weight, fade);
    }

    get animation() {
        return this.timeline.name;
    }

    /** The playhead, from 0 to the animation's duration. */
    get time() {
        return this.timeline.localTime(this.position);
    }

    get isFading() {
        return this.#fade.elapsed < this.#fade.length - instant;
    }

    get weight() {
        const {from, to, length, elapsed} = this.#fade;
        return this.isFading ? from + (to - from) * elapsed / length : to;
    }

    /**
     * Does nothing once the play is leaving.
     * @param {number} weight
     * @param {number} [fade] Seconds to get there.
     */
    setWeight(weight, fade = 0) {
        if (this.state !== 'leaving')
            this.#fade = {from: this.weight, to: checked(weight, 'a weight', 0), length: checked(fade, 'a fade', 0), elapsed: 0};
    }

    /**
     * Fires no events.
     * @param {number} time
     */
    seek(time) {
        const {repeats, period} = this.timeline;
        const to = repeats ? wrapped(checked(time, 'a time'), period) : this.timeline.localTime(checked(time, 'a time'));
        // A new place is a new start, so a rewound play fires its events at 0 again.
        this.#hasMoved &&= Math.abs(to - this.position) <= instant;
        this.position = to;
        this.finished = false;
    }

    /**
     * For `Player`, as are the two after it.
     * @param {number} from The weight to leave from.
     * @param {number} fade
     */
    leave(from, fade) {
        this.state = 'leaving';
        this.#fade = {from, to: 0, length: fade, elapsed: 0};
    }

    /** @param {number} direction */
    distanceToEnd(direction) {
        if (this.timeline.loop !== 'once')
            return Infinity;
        return direction > 0 ? this.timeline.duration - this.position : this.position;
    }

    /**
     * Adds the events that it passes to `passed`, each with the seconds until it happens.
     * @param {number} direction 1 or -1.
     * @param {number} seconds
     * @param {{after: number, name: string, play: Play}[]} passed
     */
    move(direction, seconds, passed) {
        this.#fade.elapsed += seconds;
        // The least move still lets a play that starts at its end fire and finish.
        const by = direction * this.speed * Math.max(seconds, 1e-100);
        if (by === 0)
            return;
        const {cues, cueTimes, repeats, period} = this.timeline;
        const to = repeats ? this.position + by : this.timeline.localTime(this.position + by);

        // A move covers the instant at which it ends, and the first one also that at which it starts.
        const sign = Math.sign(by);
        const from = this.position + sign * (this.#hasMoved ? instant : -instant);
        let index = countUpTo(cueTimes, from) - (sign < 0 ? 1 : 0);
        for (; cues.length > 0 && this.state !== 'leaving' && passed.length < mostEvents; index += sign) {
            const laps = Math.floor(index / cues.length);
            const {time, name} = cues[index - laps * cues.length];
            const place = laps * period + time;
            if ((laps !== 0 && !repeats) || sign * (place - to) > instant)
                break;
            if (sign > 0 || place < from)
                passed.push({after: sign * (place - this.position) / Math.abs(this.speed), name, play: this});
        }
        this.#hasMoved = true;
        // Not snapped to the period's start, so that many small steps sum as one large one does.
        this.position = clamp(to - (repeats ? cycleOf(to, period) * period : 0), -instant, period);
        this.finished = this.distanceToEnd(by) <= instant;
    }
}

/**
 * `named` is an event of the animation. Each play ends in one of the other two, whose `name` is empty.
 * @typedef {{kind: 'named' | 'finished' | 'interrupted', name: string, animation: string, play: Play}} PlayerEvent
 */
/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] Seconds. By default the animation's own, or else the project's.
 * @property {number} [weight]
 * @property {number} [speed] Below 0 plays backwards.
 * @property {number} [start] By default 0, or the end for a `once` animation that plays backwards.
 */

/** Plays and mixes a scene's animations for one character. */
export class Player {
    /** Of the whole player. Below 0 every playhead turns round, while fades still run forwards. */
    speed = 1;
    paused = false;
    /** @type {Play | undefined} The latest `play`, or the animation that followed it. */
    current;
    /** @type {Play[]} */
    #plays = [];
    /** @type {PlayerEvent[]} */
    #pending = [];
    /** @type {Set<(event: PlayerEvent) => void>} */
    #listeners = new Set();
    #pose;
    #mixed;
    #single;

    /** @param {Scene} scene */
    constructor(scene) {
        this.scene = scene;
        this.#pose = new Pose(scene);
        this.#mixed = scene.rest.slice();
        this.#single = scene.rest.slice();
    }

    /**
     * Cross-fades to an animation, interrupting all that play but the layers.
     * With nothing to fade from, it starts at full weight unless `options` give a fade.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    play(animation, options = {}) {
        const total = this.#baseWeight();
        const leaving = this.#plays.filter(play => !play.isLayer);
        const fade = options.fade ?? (total > 0 ? this.scene.animation(animation).fade : 0);
        const incoming = this.#start(animation, false, {...options, fade});
        // All leave together, from the share that each has now, so the sum stays 1.
        for (const play of leaving)
            this.#interrupt(play, play.weight / Math.max(total, 1), fade);
        // Or frequent cross-fades would keep every play for ever.
        this.#plays = this.#plays.filter(play => play === incoming || play.isLayer || play.weight >= 1e-4);
        this.current = incoming;
        return incoming;
    }

    /**
     * Plays an animation beside the others. Weights that sum past 1 are scaled down to 1, and
     * the rest pose makes up a smaller sum.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    blend(animation, options = {}) {
        return this.#start(animation, false, options);
    }

    /**
     * Adds the difference between an animation and the rest pose on top. It fades out when it finishes.
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    layer(animation, options = {}) {
        return this.#start(animation, true, options);
    }

    /**
     * Interrupts a play, and fades it out.
     * @param {Play} play
     * @param {number} [fade]
     */
    stop(play, fade = 0) {
        this.#interrupt(play, play.weight, checked(fade, 'a fade', 0));
    }

    /**
     * Calls `listener` at each event of that name. Returns a function that ends this.
     * @param {string} name
     * @param {(event: PlayerEvent) => void} listener
     */
    on(name, listener) {
        return this.#listen(event => event.kind === 'named' && event.name === name && listener(event));
    }

    /**
     * The same for each `once` animation that runs into its end.
     * @param {(event: PlayerEvent) => void} listener
     */
    onFinished(listener) {
        return this.#listen(event => event.kind === 'finished' && listener(event));
    }

    /**
     * Moves time on, then tells the listeners what has happened, in order, and returns the same.
     * @param {number} seconds
     */
    advance(seconds) {
        const step = checked(seconds, 'a step') * (this.paused ? 0 : checked(this.speed, 'a speed'));
        const direction = Math.sign(step);
        // The step is cut at each finish, so what follows starts on time at any frame rate.
        for (let left = Math.abs(step); left > 0 && this.#pending.length < mostEvents;) {
            let stretch = left;
            for (const play of this.#plays) {
                if (checked(play.speed, 'a speed') !== 0 && play.state === 'active')
                    stretch = Math.min(stretch, play.distanceToEnd(direction * play.speed) / Math.abs(play.speed));
            }
            this.#move(direction, stretch);
            this.#finish();
            left = left - stretch > instant ? left - stretch : 0;
        }
        const events = this.#pending.splice(0);
        for (const event of events)
            [...this.#listeners].forEach(listener => listener(event));
        return events;
    }

    /** The present mix. Each call gives the same object, brought up to date. */
    pose() {
        const {rest} = this.scene;
        const [mixed, single] = [this.#mixed, this.#single];
        const total = Math.max(this.#baseWeight(), 1);
        mixed.set(rest);
        // Frames and switches come from the heaviest play, or the newest of equals.
        let heaviest = 0;
        /** @type {Map<number, number>} The cells that layers have taken, and their weights. */
        const taken = new Map();
        for (const play of [...this.#plays].sort((a, b) => Number(a.isLayer) - Number(b.isLayer))) {
            const weight = play.isLayer ? play.weight : play.weight / total;
            if (weight <= 0)
                continue;
            single.set(rest);
            play.timeline.apply(play.position, single);
            const leads = !play.isLayer && weight >= heaviest - 1e-9;
            heaviest = leads ? weight : heaviest;
            for (let cell = 0; cell < rest.length; ++cell) {
                if (cell % rowSize < slots.frame && (play.isLayer || weight < 1))
                    mixed[cell] += weight * (single[cell] - rest[cell]);
                else if (leads)
                    mixed[cell] = single[cell];
            }
            for (const {cell} of play.isLayer ? play.timeline.tracks : []) {
                if (cell % rowSize >= slots.frame && weight >= (taken.get(cell) ?? heaviest) - 1e-9) {
                    taken.set(cell, weight);
                    mixed[cell] = single[cell];
                }
            }
        }
        return this.#pose.place(mixed);
    }

    /** @param {(event: PlayerEvent) => void} listener */
    #listen(listener) {
        this.#listeners.add(listener);
        return () => void this.#listeners.delete(listener);
    }

    #baseWeight() {
        return this.#plays.reduce((sum, play) => sum + (play.isLayer ? 0 : play.weight), 0);
    }

    /**
     * @param {string} animation
     * @param {boolean} isLayer
     * @param {PlayOptions} options
     */
    #start(animation, isLayer, options) {
        const timeline = this.scene.animation(animation);
        const {fade = timeline.fade, weight = 1, speed = 1} = options;
        const fromEnd = checked(speed, 'a speed') * this.speed < 0 && timeline.loop === 'once';
        const play = new Play(timeline, isLayer, {fade, weight, speed, start: options.start ?? (fromEnd ? timeline.duration : 0)});
        this.#plays.push(play);
        return play;
    }

    /**
     * @param {PlayerEvent['kind']} kind
     * @param {Play} play
     * @param {string} [name]
     */
    #report(kind, play, name = '') {
        this.#pending.push({kind, name, animation: play.animation, play});
    }

    /**
     * @param {Play} play
     * @param {number} weight
     * @param {number} fade
     */
    #interrupt(play, weight, fade) {
        if (play.state === 'active')
            this.#report('interrupted', play);
        play.leave(weight, fade);
    }

    /**
     * Through a stretch in which nothing starts or ends.
     * @param {number} direction
     * @param {number} seconds
     */
    #move(direction, seconds) {
        /** @type {{after: number, name: string, play: Play}[]} */
        const passed = [];
        for (const play of this.#plays)
            play.move(direction, seconds, passed);
        passed.sort((a, b) => Math.abs(a.after - b.after) > instant ? a.after - b.after : 0);
        for (const {name, play} of passed)
            this.#report('named', play, name);
        this.#plays = this.#plays.filter(play => play.state !== 'leaving' || play.isFading);
    }

    #finish() {
        let next;
        for (const play of this.#plays) {
            if (play.state !== 'active' || !play.finished)
                continue;
            play.state = 'finished';
            this.#report('finished', play);
            if (play.isLayer)
                this.stop(play, play.fadeOut);
            else if (play === this.current && play.position > instant) // Not after playing backwards.
                next = play.timeline.next;
        }
        if (next !== undefined)
            this.play(next);
    }
}

