import {checked} from './basics.js';
import {Scene} from './scene.js';

/** @import {SceneJson} from './file.js' */

/**
 * @typedef {object} LoadOptions
 * @property {boolean} [fresh] Passes the browser's caches, for files that may have changed since they were last loaded.
 */

let freshLoads = 0;

/**
 * Fetches a baked file. `imageUrls` has the address of each of `scene.images`, and `soundUrls` that of each of `scene.sounds`.
 * @param {string | URL} url
 * @param {LoadOptions} [options]
 */
export async function loadScene(url, {fresh = false} = {}) {
    const response = await fetch(url, {cache: fresh ? 'no-cache' : 'default'})
        .catch(cause => Promise.reject(new Error(`Fliptween: ${url} cannot be loaded: ${cause.message}`, {cause})));
    if (!response.ok)
        throw new Error(`Fliptween: ${url} cannot be loaded: ${response.status} ${response.statusText}`);
    /** @type {SceneJson} */
    const json = await response.json().catch(cause => Promise.reject(new Error(`Fliptween: ${url} is not JSON: ${cause.message}`, {cause})));
    const scene = new Scene(json);
    // Browsers and engines keep an image for as long as its address stays the same.
    const query = fresh ? `?fresh=${Date.now()}-${++freshLoads}` : '';
    /** @type {(file: string) => string} */
    const addressOf = file => new URL(encodeURIComponent(file) + query, response.url).href;
    return {scene, json, imageUrls: scene.images.map(addressOf), soundUrls: new Map([...scene.sounds].map(([name, file]) => [name, addressOf(file)]))};
}

/**
 * Calls `reload` whenever a file has changed on its server, as under the editor's Live. It is for development: it asks
 * again and again. What `reload` throws is logged as a warning. Returns a function that ends the watching.
 * @param {string | URL} url
 * @param {() => unknown} reload
 * @param {number} [seconds] Between two looks.
 * @returns {() => void}
 */
export function watchFile(url, reload, seconds = 0.25) {
    checked(seconds, 'the time between looks', 0);
    let isWatching = true;
    /** The headers count too, as new art alone leaves the text as it was. Undefined while the file cannot be had. */
    const look = () => fetch(url, {cache: 'no-cache'})
        .then(async response => response.ok ? [response.headers.get('etag'), response.headers.get('last-modified'), await response.text()].join() : undefined)
        .catch(() => undefined);
    (async () => {
        for (let seen = await look(); isWatching;) {
            await new Promise(resolve => setTimeout(resolve, 1000 * seconds));
            const now = isWatching ? await look() : undefined;
            if (!isWatching || now === undefined || now === seen)
                continue;
            seen = now;
            await Promise.resolve().then(reload).catch(console.warn);
        }
    })();
    return () => void (isWatching = false);
}
