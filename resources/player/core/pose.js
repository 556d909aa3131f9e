import {checked, clamp, finiteOrZero, multiply, named, rowSize, slots, unitVector} from './basics.js';

/** @import {Matrix, Point} from './basics.js' */
/** @import {Frame, Scene, Shape} from './scene.js' */

/** One node at one instant. All but `world`, `shown`, `alpha` and those named `draw…` are its own, with `scale`, `stretch` and the flips in the scales. */
export class NodePose {
    x = 0;
    y = 0;
    rotation = 0;
    scaleX = 1;
    scaleY = 1;
    /** Degrees by which its y axis is turned. */
    skew = 0;
    order = 0;
    /** Its `order` and its parents' together. */
    drawOrder = 0;
    /** As animated, so it may leave [0, 1]. */
    opacity = 1;
    visible = true;
    /** Red, green and blue, from 0 to 1. */
    tint = [1, 1, 1];
    /** As animated, so it may leave [0, 1]. */
    flash = 0;
    flashColor = [1, 1, 1];
    /** The greatest `flash` among it and its parents. */
    greatestFlash = 0;
    /** The tint that it hands to its children. */
    passedTint = [1, 1, 1];
    /** A pixel's colour is lerp(art × `drawTint`, `drawFlashColor`, `drawFlash`). These have what its parents pass down. */
    drawTint = [1, 1, 1];
    drawFlash = 0;
    drawFlashColor = this.flashColor;
    /** @type {Frame | undefined} */
    frame;
    /** @type {Matrix} Through all its parents. */
    world = [1, 0, 0, 1, 0, 0];
    /** Whether it and all its parents are visible. */
    shown = true;
    /** The opacity to draw it with, its parents' included. */
    alpha = 1;

    /** @param {{name: string, shape?: Shape, blend?: 'normal' | 'add'}} node */
    constructor({name, shape, blend = 'normal'}) {
        this.name = name;
        this.blend = blend;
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
    /** @type {Float64Array} The rows that were last placed. */
    #placed;
    #isMirrored = false;
    /** @type {Map<string, Map<number, number>>} The skins that are on. The later wins. */
    #skins = new Map();

    /** @param {Scene} scene */
    constructor(scene) {
        this.scene = scene;
        /** In the order of `scene.nodes`. */
        this.nodes = scene.nodes.map(node => new NodePose(node));
        /** The indexes of `nodes`, in the order in which they are drawn. */
        this.backToFront = [...this.nodes.keys()];
        this.#rows = scene.rest.slice();
        this.#placed = scene.rest;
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

    /**
     * Puts a skin on, over those that are on already, or takes it off. The pose shows it at once.
     * @param {string} name
     * @param {boolean} [isOn]
     */
    setSkin(name, isOn = true) {
        const skin = named(this.scene.skins, name, 'skin');
        this.#skins.delete(name);
        if (isOn)
            this.#skins.set(name, skin);
        this.place(this.#placed, this.#isMirrored);
    }

    clearSkins() {
        this.#skins.clear();
        this.place(this.#placed, this.#isMirrored);
    }

    /** The names of the skins that are on. The later wins. */
    get skins() {
        return [...this.#skins.keys()];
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
        return this.#corners(node, frame => frame.points.get(name)?.slice(0, 2))?.[0];
    }

    /**
     * The way that a named point faces, as a vector of length 1. Undefined as for `point`.
     * @param {string} node
     * @param {string} name
     * @returns {Point | undefined}
     */
    pointDirection(node, name) {
        const {frame, shown, world: [a, b, c, d]} = this.node(node);
        const point = shown && frame?.points.get(name);
        if (!point)
            return undefined;
        const [cos, sin] = unitVector(point[2] ?? 0);
        const [x, y] = [a * cos + c * sin, b * cos + d * sin];
        const length = Math.hypot(x, y) || 1;
        return {x: x / length, y: y / length};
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
     * @param {boolean} [isMirrored] About the scene's x = 0.
     */
    place(rows, isMirrored = false) {
        this.#placed = rows;
        this.#isMirrored = isMirrored;
        const skins = [...this.#skins.values()];
        for (const index of this.scene.parentsFirst) {
            const node = this.nodes[index];
            const at = index * rowSize;
            node.x = rows[at + slots.x];
            node.y = rows[at + slots.y];
            node.rotation = rows[at + slots.rotation];
            const {parent: parentIndex, ride, needsPoint, tintChildren, stretchRule} = this.scene.nodes[index];
            const [scale, stretch] = [rows[at + slots.scale], rows[at + slots.stretch]];
            const squeeze = stretchRule === 'linear' ? 2 - stretch : 1 / stretch;
            node.scaleX = finiteOrZero(scale * rows[at + slots.scaleX] * squeeze * (rows[at + slots.flipX] ? -1 : 1));
            node.scaleY = finiteOrZero(scale * rows[at + slots.scaleY] * stretch * (rows[at + slots.flipY] ? -1 : 1));
            node.opacity = rows[at + slots.opacity];
            node.visible = rows[at + slots.visible] !== 0;
            node.flash = rows[at + slots.flash];
            node.skew = rows[at + slots.skew];
            node.order = rows[at + slots.order];
            const plain = rows[at + slots.frame];
            const frame = skins.reduce((shown, skin) => skin.get(plain) ?? shown, plain);
            node.frame = frame < 0 ? undefined : this.scene.frames[frame];

            const parent = parentIndex < 0 ? undefined : this.nodes[parentIndex];
            for (let channel = 0; channel < 3; ++channel) {
                const inherited = parent?.passedTint[channel] ?? 1;
                node.tint[channel] = clamp(rows[at + slots.tint + channel], 0, 1);
                node.flashColor[channel] = clamp(rows[at + slots.flashColor + channel], 0, 1);
                node.drawTint[channel] = node.tint[channel] * inherited;
                node.passedTint[channel] = tintChildren ? node.drawTint[channel] : inherited;
            }
            const isOutshone = parent && parent.greatestFlash > node.flash;
            node.greatestFlash = isOutshone ? parent.greatestFlash : node.flash;
            node.drawFlash = clamp(node.greatestFlash, 0, 1);
            node.drawFlashColor = isOutshone ? parent.drawFlashColor : node.flashColor;
            const point = ride === undefined ? undefined : parent?.frame?.points.get(ride);
            if (point && parent?.frame) {
                node.x += point[0] - parent.frame.pivot[0];
                node.y += point[1] - parent.frame.pivot[1];
                node.rotation += point[2] ?? 0;
            } else if (needsPoint) {
                node.visible = false;
            }

            const [cos, sin] = unitVector(node.rotation);
            const [downCos, downSin] = unitVector(node.rotation + node.skew);
            /** @type {Matrix} */
            const local = [cos * node.scaleX, sin * node.scaleX, -downSin * node.scaleY, downCos * node.scaleY, node.x, node.y];
            node.drawOrder = node.order + (parent?.drawOrder ?? 0);
            node.world = parent ? multiply(parent.world, local) : isMirrored ? multiply([-1, 0, 0, 1, 0, 0], local) : local;
            node.shown = node.visible && (parent?.shown ?? true);
            node.alpha = clamp(node.opacity, 0, 1) * (parent?.alpha ?? 1);
        }
        this.backToFront.sort((a, b) => this.nodes[a].drawOrder - this.nodes[b].drawOrder || a - b);
        return this;
    }
}
