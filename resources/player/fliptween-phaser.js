// Plays a Fliptween export in Phaser. MIT licence.
import {flashPasses, multiply, packColor, Player, Scene, shownColor} from './fliptween.js';

/** @import Phaser from 'phaser' */
/** @import {Matrix, PlayOptions, Point, SceneJson, Shape} from './fliptween.js' */

/** Phaser's FilterMode and BlendModes. They are not imported, so that Phaser may come from a bundle or a script tag. */
const filters = {linear: 0, nearest: 1};
const blendModes = {normal: 0, add: 1};
/** Makes a tint replace an image's colours, in Phaser 4 and in Phaser 3. */
const fillingTint = {tintMode: 1, tintFill: true};
/** @type {WeakMap<SceneJson, Scene>} */
const scenes = new WeakMap();

/** @type {(key: string, sheet: number) => string} */
const textureKey = (key, sheet) => `${key}/${sheet}`;

/**
 * Call it in `preload`, to queue a baked file and its images under `key`.
 * @param {Phaser.Scene} host
 * @param {string} key
 * @param {string} url
 */
export function loadFliptween(host, key, url) {
    const {load} = host;
    const {path, prefix} = load;
    const folder = url.replace(/[^/]*([?#].*)?$/, '');
    load.once(`filecomplete-json-${prefix}${key}`, (/** @type {string} */ _key, /** @type {string} */ _type, /** @type {SceneJson} */ json) => {
        // The game may have set others since, for the files that it queued next.
        const later = {path: load.path, prefix: load.prefix};
        Object.assign(load, {path, prefix});
        json.sheets?.forEach(({image}, sheet) => load.image(textureKey(key, sheet), folder + encodeURIComponent(image)));
        Object.assign(load, later);
    });
    load.json(key, url);
}

/**
 * The scene that was loaded under `key`. Its frames are added to their textures by their index.
 * @param {Phaser.Scene} host
 * @param {string} key
 */
export function fliptweenScene(host, key) {
    const json = host.cache.json.get(key);
    if (!json)
        throw new Error(`Fliptween: nothing was loaded as ${JSON.stringify(key)}. Call loadFliptween in preload`);
    let scene = scenes.get(json);
    if (!scene) {
        scene = new Scene(json);
        const filter = scene.stage.pixelArt ? filters.nearest : filters.linear;
        const textures = scene.images.map((image, sheet) => {
            if (!host.textures.exists(textureKey(key, sheet)))
                throw new Error(`Fliptween: ${image} was not loaded`);
            return host.textures.get(textureKey(key, sheet));
        });
        textures.forEach(texture => texture.setFilter(filter));
        scene.frames.forEach(({sheet, x, y, width, height}, index) => textures[sheet].add(index, 0, x, y, width, height));
        scenes.set(json, scene);
    }
    return scene;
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
 * Adds one character, with the scene's (0, 0) at (x, y). It is a container: move, scale and flip it
 * as any other. It plays by the host's clock while it is `active`.
 * @param {Phaser.Scene} host
 * @param {number} x
 * @param {number} y
 * @param {string} key
 */
export function addFliptween(host, x, y, key) {
    const scene = fliptweenScene(host, key);
    const player = new Player(scene);
    const frameIndexes = new Map(scene.frames.map((frame, index) => [frame, index]));
    // Flat, as nodes are drawn in their own order whatever their parents.
    const parts = scene.nodes.map(node => {
        const image = host.add.image(0, 0, '__DEFAULT').setOrigin(0).setBlendMode(blendModes[node.blend]);
        const shape = node.shape && addShape(host, node.shape).setBlendMode(blendModes[node.blend]);
        const flash = scene.flashes ? host.add.image(0, 0, '__DEFAULT').setOrigin(0).setBlendMode(blendModes.add) : undefined;
        const holder = host.add.container(0, 0, [image, ...shape ? [shape] : [], ...flash ? [flash] : []]).setName(node.name);
        return {image, shape, flash, holder};
    });
    const container = host.add.container(x, y, parts.map(part => part.holder));

    /** @type {(node: import('./fliptween.js').NodePose, index: number) => void} */
    const showNode = (node, index) => {
        const {art} = node;
        const {holder, image, shape, flash} = parts[index];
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
        const {dimmed, added} = flashPasses(node);
        image.setTexture(textureKey(key, art.sheet), frameIndexes.get(art)).setTint(packColor(dimmed));
        if (flash?.visible) {
            flash.setTexture(textureKey(key, art.sheet), frameIndexes.get(art)).setRotation(image.rotation).setTint(packColor(added));
            Object.assign(flash, fillingTint);
        }
    };
    let stacked = [...parts.keys()];
    const show = () => {
        const {nodes, backToFront} = player.pose();
        nodes.forEach(showNode);
        if (backToFront.every((index, depth) => index === stacked[depth]))
            return;
        // The parts swap their places, so whatever the game has put among them stays where it is.
        const places = parts.map(part => container.getIndex(part.holder)).sort((a, b) => a - b);
        backToFront.forEach((index, depth) => container.list[places[depth]] = parts[index].holder);
        stacked = [...backToFront];
    };
    /** @type {(time: number, delta: number) => void} */
    const update = (_time, delta) => void (container.active && player.advance(delta / 1000 * host.anims.globalTimeScale));
    const {events} = host;
    events.on('update', update).on('prerender', show);
    container.once('destroy', () => events.off('update', update).off('prerender', show));
    show();

    /** @type {(point: Point) => Point} */
    const toWorld = point => container.getWorldTransformMatrix().transformPoint(point.x, point.y);
    return Object.assign(container, {
        player,
        /** @type {(animation: string, options?: PlayOptions) => import('./fliptween.js').Play} */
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
