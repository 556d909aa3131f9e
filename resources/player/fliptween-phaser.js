// Plays a Fliptween export in Phaser. MIT licence.
import {flashPasses, loadScene, multiply, onSound, packColor, Player, Scene, shownColor} from './fliptween.js';

/** @import Phaser from 'phaser' */
/** @import {Frame, Matrix, NodePose, Play, PlayOptions, Point, SceneJson, Shape} from './fliptween.js' */
/**
 * A scene whose images and sounds are in the game's caches, under keys that start with `prefix`.
 * @typedef {{scene: Scene, prefix: string, frameIndexes: Map<Frame, number>}} Loaded
 */
/**
 * What draws one node.
 * @typedef {{holder: Phaser.GameObjects.Container, image: Phaser.GameObjects.Image, shape?: Phaser.GameObjects.Shape,
 *     flash?: Phaser.GameObjects.Image}} Part
 */

/** Phaser's FilterMode and BlendModes. They are not imported, so that Phaser may come from a bundle or a script tag. */
const filters = {linear: 0, nearest: 1};
const blendModes = {normal: 0, add: 1};
/** @type {WeakMap<SceneJson, Loaded>} */
const loadedScenes = new WeakMap();
/** @type {WeakMap<SceneJson, string>} */
const addresses = new WeakMap();
/** @type {WeakMap<object, {light: number, flash: number}>} By renderer. */
const addedBlendModes = new WeakMap();
/** @type {Promise<unknown>} */
let lastReload = Promise.resolve();
let reloads = 0;

/** @type {(prefix: string, sheet: number) => string} */
const textureKey = (prefix, sheet) => `${prefix}/${sheet}`;
/** @type {typeof textureKey} */
const silhouetteKey = (prefix, sheet) => `${prefix}/${sheet}/white`;
/** @type {(prefix: string, event: string) => string} */
const soundKey = (prefix, event) => `${prefix}/${event}`;
/** @type {(key: string) => string} The game's event that tells characters of a new scene. */
const reloadEvent = key => `fliptween-reload-${key}`;

/**
 * Queues files under a path and a prefix of their own, whatever the game has set for its files.
 * @param {Phaser.Loader.LoaderPlugin} load
 * @param {{path: string, prefix: string}} settings
 * @param {() => void} queue
 */
function queueWith(load, settings, queue) {
    const {path, prefix} = load;
    Object.assign(load, settings);
    queue();
    Object.assign(load, {path, prefix});
}

/**
 * Call it in `preload`, to queue a baked file, its images and its sounds under `key`.
 * @param {Phaser.Scene} host
 * @param {string} key
 * @param {string} url
 */
export function loadFliptween(host, key, url) {
    const {load} = host;
    const {baseURL, path, prefix} = load;
    const folder = url.replace(/[^/]*([?#].*)?$/, '');
    load.once(`filecomplete-json-${prefix}${key}`, (/** @type {string} */ _key, /** @type {string} */ _type, /** @type {SceneJson} */ json) => {
        const isAbsolute = (/** @type {string} */ address) => /^(blob:|data:|(\w+:)?\/\/)/.test(address);
        addresses.set(json, isAbsolute(url) ? url : isAbsolute(path + url) ? path + url : baseURL + path + url);
        queueWith(load, {path, prefix}, () => {
            json.sheets?.forEach(({image}, sheet) => load.image(textureKey(key, sheet), folder + encodeURIComponent(image)));
            json.sounds?.forEach(({name, file}) => load.audio(soundKey(key, name), folder + encodeURIComponent(file)));
        });
    });
    load.json(key, url);
}

/**
 * A sheet in plain white, for flashes. Phaser 3's filling tint would leave the art's colours in half-clear pixels.
 * @param {Phaser.Textures.Texture} sheet
 */
function silhouetteOf(sheet) {
    const image = /** @type {HTMLImageElement} */ (sheet.getSourceImage());
    const canvas = Object.assign(document.createElement('canvas'), {width: image.width, height: image.height});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.drawImage(image, 0, 0);
    Object.assign(context, {globalCompositeOperation: 'source-in', fillStyle: 'white'}).fillRect(0, 0, image.width, image.height);
    return canvas;
}

/**
 * Adds a scene's frames to their textures, by their index.
 * @param {Phaser.Scene} host
 * @param {Scene} scene
 * @param {string} prefix
 * @returns {Loaded}
 */
function prepare({textures}, scene, prefix) {
    const sheets = scene.images.map((image, sheet) => {
        if (!textures.exists(textureKey(prefix, sheet)))
            throw new Error(`Fliptween: ${image} was not loaded`);
        const [art, white] = [textures.get(textureKey(prefix, sheet)), silhouetteKey(prefix, sheet)];
        if (scene.flashes && !textures.exists(white))
            textures.addCanvas(white, silhouetteOf(art));
        return scene.flashes ? [art, textures.get(white)] : [art];
    });
    sheets.flat().forEach(texture => texture.setFilter(scene.stage.pixelArt ? filters.nearest : filters.linear));
    scene.frames.forEach(({sheet, x, y, width, height}, index) => sheets[sheet].forEach(texture => texture.add(index, 0, x, y, width, height)));
    return {scene, prefix, frameIndexes: new Map(scene.frames.map((frame, index) => [frame, index]))};
}

/**
 * @param {Phaser.Scene} host
 * @param {{scene: Scene, prefix: string}} loaded
 */
function unload({textures, cache}, {scene, prefix}) {
    scene.images.flatMap((_, sheet) => [textureKey(prefix, sheet), silhouetteKey(prefix, sheet)])
        .filter(key => textures.exists(key)).forEach(key => textures.remove(key));
    scene.sounds.forEach((_, name) => cache.audio.remove(soundKey(prefix, name)));
}

/**
 * @param {Phaser.Scene} host
 * @param {string} key
 */
function loadedAs(host, key) {
    const json = host.cache.json.get(key);
    if (!json)
        throw new Error(`Fliptween: nothing was loaded as ${JSON.stringify(key)}. Call loadFliptween in preload`);
    const loaded = loadedScenes.get(json) ?? prepare(host, new Scene(json), key);
    loadedScenes.set(json, loaded);
    return loaded;
}

/**
 * The scene that was loaded under `key`. Its frames are added to their textures by their index.
 * @param {Phaser.Scene} host
 * @param {string} key
 */
export function fliptweenScene(host, key) {
    return loadedAs(host, key).scene;
}

/**
 * Fetches the files of `key` again. All its characters go on in the new scene, as by `Player.setScene`.
 * If the file or an image is broken, it rejects and nothing changes.
 * @param {Phaser.Scene} host One that is running, as its loader does the work.
 * @param {string} key
 * @returns {Promise<void>}
 */
export function reloadFliptween(host, key) {
    const reload = async () => {
        const earlier = loadedAs(host, key);
        const url = addresses.get(host.cache.json.get(key));
        if (url === undefined)
            throw new Error(`Fliptween: ${JSON.stringify(key)} cannot be reloaded, as it did not come from loadFliptween`);
        const {scene, json, imageUrls, soundUrls} = await loadScene(url, {fresh: true});
        // Under new keys, so that the old files serve until all the new ones are there.
        const prefix = `${key}#${++reloads}`;
        try {
            await loadFiles(host, () => {
                imageUrls.forEach((address, sheet) => host.load.image(textureKey(prefix, sheet), address));
                soundUrls.forEach((address, name) => host.load.audio(soundKey(prefix, name), address));
            });
            loadedScenes.set(json, prepare(host, scene, prefix));
        } catch (error) {
            unload(host, {scene, prefix});
            throw error;
        }
        addresses.set(json, url);
        host.cache.json.add(key, json);
        host.game.events.emit(reloadEvent(key), loadedScenes.get(json));
        unload(host, earlier);
    };
    // One at a time, so that the latest files win.
    const result = lastReload.then(reload, reload);
    lastReload = result;
    return result;
}

/**
 * @param {Phaser.Scene} host
 * @param {() => void} queue
 * @returns {Promise<void>}
 */
function loadFiles({load, events, sys}, queue) {
    return new Promise((resolve, reject) => {
        const stop = () => reject(new Error('Fliptween: the Phaser scene that was reloading does not run'));
        if (!sys.isActive() && !sys.isPaused())
            return stop();
        events.once('shutdown', stop).once('destroy', stop);
        load.once('complete', () => resolve(void events.off('shutdown', stop).off('destroy', stop)));
        queueWith(load, {path: '', prefix: ''}, queue);
        load.start();
    });
}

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
