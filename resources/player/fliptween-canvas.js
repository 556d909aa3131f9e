// Draws a Fliptween pose on a 2D canvas. MIT licence.
import {flashPasses, loadScene, multiply, packColor, shownColor} from './fliptween.js';

/** @import {Frame, LoadOptions, NodePose, Pose} from './fliptween.js' */

/** @type {WeakMap<NodePose, {frame: Frame, colors: string, canvas: HTMLCanvasElement}>} */
const lastTinted = new WeakMap();

/** @param {string[]} urls */
export function loadImages(urls) {
    return Promise.all(urls.map(async url => {
        const image = Object.assign(new Image(), {crossOrigin: 'anonymous', src: url});
        await image.decode().catch(cause => Promise.reject(new Error(`Fliptween: ${url} cannot be loaded`, {cause})));
        return image;
    }));
}

/**
 * Fetches a baked file and its images.
 * @param {string | URL} url
 * @param {LoadOptions} [options]
 */
export async function loadFliptween(url, options) {
    const {scene, imageUrls, soundUrls} = await loadScene(url, options);
    return {scene, images: await loadImages(imageUrls), soundUrls};
}

/**
 * A node's frame, under its tint and its flash. No blend mode does that to half-clear pixels.
 * @param {NodePose} node
 * @param {Frame} frame
 * @param {CanvasImageSource} sheet
 */
function tinted(node, frame, sheet) {
    const {dimmed, added} = flashPasses(node);
    const colors = `${packColor(dimmed)} ${packColor(added)}`;
    const last = lastTinted.get(node);
    if (last?.frame === frame && last.colors === colors)
        return last.canvas;
    const {x, y, width, height} = frame;
    const canvas = Object.assign(last?.canvas ?? document.createElement('canvas'), {width, height});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {willReadFrequently: true}));
    context.drawImage(sheet, -x, -y);
    const pixels = context.getImageData(0, 0, width, height);
    for (let at = 0; at < pixels.data.length; ++at)
        pixels.data[at] = at % 4 < 3 ? pixels.data[at] * dimmed[at % 4] + 255 * added[at % 4] : pixels.data[at];
    context.putImageData(pixels, 0, 0);
    lastTinted.set(node, {frame, colors, canvas});
    return canvas;
}

/**
 * Draws with the scene's (0, 0) at the context's present origin, and under its present opacity.
 * @param {CanvasRenderingContext2D} context
 * @param {Pose} pose
 * @param {CanvasImageSource[]} images One for each of `scene.images`.
 */
export function drawPose(context, pose, images) {
    for (const index of pose.backToFront) {
        const node = pose.nodes[index];
        const {art} = node;
        if (!art)
            continue;
        const {width, height} = art;
        context.save();
        context.transform(...multiply(node.world, art.toNode));
        context.globalAlpha *= node.alpha;
        if (node.blend === 'add')
            context.globalCompositeOperation = 'lighter';
        context.imageSmoothingEnabled = !pose.scene.stage.pixelArt;
        if ('kind' in art) {
            context.fillStyle = `#${shownColor(art.color, node).toString(16).padStart(6, '0')}`;
            context.beginPath();
            if (art.kind === 'ellipse')
                context.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
            else
                context.rect(0, 0, width, height);
            context.fill();
        } else if (packColor(node.drawTint) === 0xffffff && node.drawFlash === 0) {
            context.drawImage(images[art.sheet], art.x, art.y, width, height, 0, 0, width, height);
        } else {
            context.drawImage(tinted(node, art, images[art.sheet]), 0, 0);
        }
        context.restore();
    }
}
