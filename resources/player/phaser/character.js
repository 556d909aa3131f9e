// Draws a character as Phaser's game objects, and plays it by Phaser's clock.
import {flashPasses, multiply, onSound, packColor, Player, shownColor} from '../fliptween.js';
import {loadedAs, reloadEvent, silhouetteKey, soundKey, textureKey} from './loading.js';

/** @import Phaser from 'phaser' */
/** @import {Matrix, NodePose, Play, PlayOptions, Point, Scene, Shape} from '../fliptween.js' */
/** @import {Loaded} from './loading.js' */

/**
 * What draws one node.
 * @typedef {{holder: Phaser.GameObjects.Container, image: Phaser.GameObjects.Image, shape?: Phaser.GameObjects.Shape,
 *     flash?: Phaser.GameObjects.Image}} Part
 */

/** Phaser's BlendModes. */
const blendModes = {normal: 0, add: 1};
/** @type {WeakMap<object, {light: number, flash: number}>} By renderer. */
const addedBlendModes = new WeakMap();

/**
 * Phaser's own ADD is right only over an opaque background. Light adds its alpha too, and a flash leaves that alone.
 * @param {Phaser.Scene} host
 */
function blendModesIn({renderer}) {
    if (!renderer || !('gl' in renderer))
        return {light: blendModes.add, flash: blendModes.add};
    const {ONE, ZERO, FUNC_ADD} = renderer.gl;
    const add = (/** @type {number[]} */ factors) => {
        const index = renderer.addBlendMode(factors, FUNC_ADD);
        renderer.updateBlendMode(index, factors, FUNC_ADD); // Phaser 4 takes the factors of alpha only here.
        return index;
    };
    const modes = addedBlendModes.get(renderer) ?? {light: add([ONE, ONE, ONE, ONE]), flash: add([ONE, ONE, ZERO, ONE])};
    addedBlendModes.set(renderer, modes);
    return modes;
}

/**
 * Phaser cannot skew, yet a turned child of a squashed parent does. Any matrix is a turn, a scale
 * and another turn, so the holder takes the first two and its child the last.
 * @param {Phaser.GameObjects.Container} holder
 * @param {Phaser.GameObjects.Image | Phaser.GameObjects.Shape} child
 * @param {Matrix} matrix
 */
function place(holder, child, [a, b, c, d, e, f]) {
    if (Math.abs(a * c + b * d) < 1e-12 && (a !== 0 || b !== 0)) {
        const scaleX = Math.hypot(a, b);
        holder.setRotation(Math.atan2(b, a)).setScale(scaleX, (a * d - b * c) / scaleX);
        child.setRotation(0);
    } else {
        const [turning, mirroring] = [Math.hypot(a + d, b - c) / 2, Math.hypot(a - d, b + c) / 2];
        const [sum, difference] = [Math.atan2(b - c, a + d), Math.atan2(b + c, a - d)];
        holder.setRotation((sum + difference) / 2).setScale(turning + mirroring, turning - mirroring);
        child.setRotation((sum - difference) / 2);
    }
    holder.setPosition(e, f);
}

/**
 * @param {Phaser.Scene} host
 * @param {Shape} shape
 */
function addShape(host, {kind, width, height}) {
    const shape = kind === 'ellipse' ? host.add.ellipse(0, 0, width, height) : host.add.rectangle(0, 0, width, height);
    return shape.setOrigin(0);
}

/**
 * @param {Phaser.Scene} host
 * @param {Scene} scene
 * @returns {Part[]}
 */
function addParts(host, {nodes, flashes}) {
    const addImage = (/** @type {number} */ mode) => host.add.image(0, 0, '__DEFAULT').setOrigin(0).setBlendMode(mode);
    // Flat, as nodes are drawn in their own order whatever their parents.
    return nodes.map(node => {
        const mode = node.blend === 'add' ? blendModesIn(host).light : blendModes.normal;
        const image = addImage(mode);
        const shape = node.shape && addShape(host, node.shape).setBlendMode(mode);
        const flash = flashes ? addImage(blendModesIn(host).flash) : undefined;
        const holder = host.add.container(0, 0, [image, ...shape ? [shape] : [], ...flash ? [flash] : []]).setName(node.name);
        return {image, shape, flash, holder};
    });
}

/**
 * @param {Part} part
 * @param {NodePose} node
 * @param {Loaded} loaded
 */
function showNode({holder, image, shape, flash}, node, {prefix, frameIndexes}) {
    const {art} = node;
    holder.setVisible(art !== undefined).setAlpha(node.alpha);
    if (!art)
        return;
    const isShape = 'kind' in art;
    image.setVisible(!isShape);
    shape?.setVisible(isShape);
    flash?.setVisible(!isShape && node.drawFlash > 0);
    place(holder, isShape && shape ? shape : image, multiply(node.world, art.toNode));
    if (isShape) {
        shape?.setFillStyle(shownColor(art.color, node));
        return;
    }
    image.setTexture(textureKey(prefix, art.sheet), frameIndexes.get(art)).setTint(packColor(flashPasses(node).dimmed));
    if (flash?.visible) {
        flash.setTexture(silhouetteKey(prefix, art.sheet), frameIndexes.get(art)).setRotation(image.rotation)
            .setTint(packColor(node.drawFlashColor)).setAlpha(node.drawFlash);
    }
}

/**
 * Adds one character, with the scene's (0, 0) at (x, y). It is a container: move, scale and flip it
 * as any other. It plays by the host's clock while it is `active`.
 * @param {Phaser.Scene} host
 * @param {number} x
 * @param {number} y
 * @param {string} key
 * @param {{sounds?: boolean}} [options] Unless `sounds` is false, the host's sound manager plays them at their events.
 */
export function addFliptween(host, x, y, key, {sounds = true} = {}) {
    let loaded = loadedAs(host, key);
    const player = new Player(loaded.scene);
    let parts = addParts(host, loaded.scene);
    let stacked = [...parts.keys()];
    const container = host.add.container(x, y, parts.map(part => part.holder));

    // The parts keep to their places in the list, so whatever the game has put among them stays where it is.
    const placesOfParts = () => parts.map(part => container.getIndex(part.holder)).sort((a, b) => a - b);
    const show = () => {
        if (player.scene !== loaded.scene)
            throw new Error('Fliptween: a character needs the images of its new scene. Call reloadFliptween, and not player.setScene');
        const {nodes, backToFront} = player.pose();
        nodes.forEach((node, index) => showNode(parts[index], node, loaded));
        if (backToFront.every((index, depth) => index === stacked[depth]))
            return;
        const places = placesOfParts();
        backToFront.forEach((index, depth) => container.list[places[depth]] = parts[index].holder);
        stacked = [...backToFront];
    };
    const reload = (/** @type {Loaded} */ next) => {
        const places = placesOfParts();
        player.setScene((loaded = next).scene);
        parts.forEach(part => part.holder.destroy());
        parts = addParts(host, loaded.scene);
        parts.forEach((part, index) => container.addAt(part.holder, places[index] ??= (places[index - 1] ?? -1) + 1));
        stacked = [...parts.keys()];
        show();
    };
    /** @type {(time: number, delta: number) => void} */
    const update = (_time, delta) => void (container.active && player.advance(delta / 1000 * host.anims.globalTimeScale));
    const {events, game} = host;
    events.on('update', update).on('prerender', show);
    game.events.on(reloadEvent(key), reload);
    container.once('destroy', () => {
        events.off('update', update).off('prerender', show);
        game.events.off(reloadEvent(key), reload);
    });
    // Sounds that were started while the browser has them locked would all be heard at the first click.
    onSound(player, name => sounds && !host.sound.locked && host.cache.audio.exists(soundKey(loaded.prefix, name))
        && host.sound.play(soundKey(loaded.prefix, name)));
    show();

    /** @type {(point: Point) => Point} */
    const toWorld = point => container.getWorldTransformMatrix().transformPoint(point.x, point.y);
    return Object.assign(container, {
        player,
        /** @type {(animation: string, options?: PlayOptions) => Play} */
        play: (animation, options) => player.play(animation, options),
        /** @type {(node: string, name: string) => Point | undefined} `Pose.point`, in world coordinates. */
        point(node, name) {
            const point = player.pose().point(node, name);
            return point && toWorld(point);
        },
        /** @type {(node: string, name: string) => Point[] | undefined} `Pose.box`, in world coordinates. */
        box: (node, name) => player.pose().box(node, name)?.map(toWorld),
    });
}
