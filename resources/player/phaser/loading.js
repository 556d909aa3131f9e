// Loads a baked file into Phaser's caches, and loads it again.
import {loadScene, Scene} from '../fliptween.js';

/** @import Phaser from 'phaser' */
/** @import {Frame, SceneJson} from '../fliptween.js' */

/**
 * A scene whose images and sounds are in the game's caches, under keys that start with `prefix`.
 * @typedef {{scene: Scene, prefix: string, frameIndexes: Map<Frame, number>}} Loaded
 */

/** Phaser's FilterMode. It is not imported, so that Phaser may come from a bundle or a script tag. */
const filters = {linear: 0, nearest: 1};
/** @type {WeakMap<SceneJson, Loaded>} */
const loadedScenes = new WeakMap();
/** @type {WeakMap<SceneJson, string>} */
const addresses = new WeakMap();
/** @type {Promise<unknown>} */
let lastReload = Promise.resolve();
let reloads = 0;

/** @type {(prefix: string, sheet: number) => string} */
export const textureKey = (prefix, sheet) => `${prefix}/${sheet}`;
/** @type {typeof textureKey} */
export const silhouetteKey = (prefix, sheet) => `${prefix}/${sheet}/white`;
/** @type {(prefix: string, event: string) => string} */
export const soundKey = (prefix, event) => `${prefix}/${event}`;
/** @type {(key: string) => string} The game's event that tells characters of a new scene. */
export const reloadEvent = key => `fliptween-reload-${key}`;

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
export function loadedAs(host, key) {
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
