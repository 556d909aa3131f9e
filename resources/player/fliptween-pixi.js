// Plays a Fliptween export in PixiJS 8. MIT licence.
import {Assets, BufferImageSource, Container, Graphics, Matrix, Rectangle, Sprite, Texture, Ticker} from 'pixi.js';
import {flashPasses, loadScene, multiply, packColor, Player, shownColor, Speaker} from './fliptween.js';

/** @import {TextureSource} from 'pixi.js' */
/** @import {Frame, LoadOptions, NodePose, PlayOptions, Scene, Shape} from './fliptween.js' */
/**
 * @typedef {object} FliptweenAsset
 * @property {Scene} scene
 * @property {Map<Frame, Texture>} textures
 * @property {Map<Frame, Texture>} [silhouettes] The frames as white light, for a scene that flashes.
 * @property {Map<string, string>} [soundUrls]
 * @property {Speaker} [speaker] PixiJS has no sound of its own, so this plays the sprites' sounds.
 * @property {string | URL} [url]
 * @property {string[]} [imageUrls]
 */
/** @typedef {{holder: Container, sprite: Sprite, graphics?: Graphics, flash?: Sprite}} Part What draws one node. */

/** A shape is built this many times larger than it is shown, so that it stays round when it grows. */
const shapeDetail = 8;
const placement = new Matrix();
/** @type {WeakMap<FliptweenAsset, Set<WeakRef<FliptweenSprite>>>} */
const spritesOf = new WeakMap();
/** @type {WeakMap<FliptweenAsset, Promise<unknown>>} */
const lastReloads = new WeakMap();

/**
 * Its pixels have colour but no alpha, so drawing them adds light and leaves the canvas as clear as it was.
 * @param {TextureSource} sheet
 */
function silhouetteOf({resource, width, height, scaleMode}) {
    const context = /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement('canvas'), {width, height}).getContext('2d'));
    context.drawImage(resource, 0, 0);
    const pixels = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    for (let at = 0; at < pixels.length; at += 4)
        pixels.fill(pixels[at + 3], at, at + 3)[at + 3] = 0;
    return new BufferImageSource({resource: pixels, width, height, scaleMode, format: 'rgba8unorm', alphaMode: 'premultiplied-alpha'});
}

/**
 * @param {string | URL} url
 * @param {LoadOptions} options
 */
async function loadArt(url, options) {
    const {scene, imageUrls, soundUrls} = await loadScene(url, options);
    // The resolution is given, or PixiJS would read one from a name such as "hero@2x".
    const data = {scaleMode: scene.stage.pixelArt ? 'nearest' : 'linear', resolution: 1};
    /** @type {Texture[]} */
    const sheets = await Promise.all(imageUrls.map(src => Assets.load({src, data})
        .catch(cause => Promise.reject(new Error(`Fliptween: ${src} cannot be loaded`, {cause})))));
    /** @type {(sources: TextureSource[]) => Map<Frame, Texture>} */
    const cut = sources => new Map(scene.frames.map(frame => [frame, new Texture({
        source: sources[frame.sheet], frame: new Rectangle(frame.x, frame.y, frame.width, frame.height),
    })]));
    const sources = sheets.map(sheet => sheet.source);
    return {scene, textures: cut(sources), silhouettes: scene.flashes ? cut(sources.map(silhouetteOf)) : undefined, soundUrls, url, imageUrls};
}

/** @param {FliptweenAsset} asset */
async function loadSounds({speaker, soundUrls = new Map()}) {
    for (const name of await speaker?.load(soundUrls) ?? [])
        console.warn(`Fliptween: the sound ${JSON.stringify(name)} cannot be loaded`);
}

/**
 * Fetches a baked file, its images and its sounds. Any number of sprites can share the result.
 * @param {string | URL} url
 * @param {LoadOptions & {speaker?: Speaker | null}} [options] With a null `speaker`, playing the sounds is the game's.
 * @returns {Promise<FliptweenAsset>}
 */
export async function loadFliptween(url, {speaker = new Speaker(), ...options} = {}) {
    const asset = {...await loadArt(url, options), speaker: speaker ?? undefined};
    await loadSounds(asset);
    return asset;
}

/**
 * Fetches an asset's files again. All its sprites go on in the new scene, as by `Player.setScene`.
 * If the file or an image is broken, it rejects and nothing changes.
 * @param {FliptweenAsset} asset
 * @returns {Promise<void>}
 */
export function reloadFliptween(asset) {
    const reload = async () => {
        const {url, imageUrls = [], silhouettes} = asset;
        if (url === undefined)
            throw new Error('Fliptween: only an asset from loadFliptween can be reloaded');
        Object.assign(asset, await loadArt(url, {fresh: true}));
        spritesOf.get(asset)?.forEach(sprite => sprite.deref()?.setAsset(asset));
        new Set([...silhouettes?.values() ?? []].map(texture => texture.source)).forEach(source => source.destroy());
        // The images of a plain load stay, as another load of that file shares them.
        await Promise.all([Assets.unload(imageUrls.filter(address => address.includes('?'))), loadSounds(asset)]);
    };
    // One at a time, so that the latest files win.
    const result = (lastReloads.get(asset) ?? Promise.resolve()).then(reload, reload);
    lastReloads.set(asset, result);
    return result;
}

/** @param {Shape} shape */
function graphicsOf({kind, width, height}) {
    const [x, y] = [width * shapeDetail / 2, height * shapeDetail / 2];
    const graphics = new Graphics({scale: 1 / shapeDetail});
    return (kind === 'ellipse' ? graphics.ellipse(x, y, x, y) : graphics.rect(0, 0, 2 * x, 2 * y)).fill('white');
}

/**
 * @param {Part} part
 * @param {NodePose} node
 * @param {FliptweenAsset} asset
 */
function showNode({holder, sprite, graphics, flash}, node, {textures, silhouettes}) {
    const {art} = node;
    holder.visible = art !== undefined;
    if (!art)
        return;
    holder.setFromMatrix(placement.set(...multiply(node.world, art.toNode)));
    holder.alpha = node.alpha;
    sprite.visible = !('kind' in art);
    if (graphics)
        graphics.visible = !sprite.visible;
    if (flash)
        flash.visible = sprite.visible && node.drawFlash > 0;
    if ('kind' in art) {
        holder.tint = shownColor(art.color, node);
        return;
    }
    const {dimmed, added} = flashPasses(node);
    // The holder's tint would dim the flash too.
    holder.tint = flash?.visible ? 0xffffff : packColor(dimmed);
    sprite.texture = textures.get(art) ?? Texture.EMPTY;
    if (flash)
        sprite.tint = flash.visible ? packColor(dimmed) : 0xffffff;
    if (flash?.visible)
        Object.assign(flash, {texture: silhouettes?.get(art) ?? Texture.EMPTY, tint: packColor(added)});
}

/** One character, with the scene's (0, 0) at its position. Move, scale and flip it as any container. */
export class FliptweenSprite extends Container {
    #asset;
    /** @type {Part[]} In the order of the scene's nodes. */
    #parts = [];
    /** @type {number[]} The indexes of the parts, as they lie among the children. */
    #stacked = [];
    #ticker;
    /** @type {(() => void) | undefined} Ends its part in its asset's reloads and sounds. */
    #leaveAsset;

    /**
     * @param {FliptweenAsset} asset
     * @param {{ticker?: Ticker | null}} [options] With a null `ticker`, call `player.advance` yourself.
     */
    constructor(asset, {ticker = Ticker.shared} = {}) {
        super();
        this.player = new Player(asset.scene);
        this.#asset = asset;
        this.setAsset(asset);
        this.#ticker = ticker;
        ticker?.add(this.#tick);
        this.onRender = () => this.#show();
    }

    /**
     * Goes on in another asset, as by `Player.setScene`. The children that the game has added stay.
     * @param {FliptweenAsset} asset
     */
    setAsset(asset) {
        if (asset.scene !== this.player.scene)
            this.player.setScene(asset.scene);
        if (!this.#leaveAsset || asset !== this.#asset) {
            this.#leaveAsset?.();
            const [sprites, self] = [spritesOf.get(asset) ?? new Set(), new WeakRef(this)];
            spritesOf.set(asset, sprites.add(self));
            const mute = asset.speaker?.follow(this.player);
            this.#leaveAsset = () => void [sprites.delete(self), mute?.()];
        }
        this.#asset = asset;

        const places = this.#parts.map(({holder}) => this.children.indexOf(holder)).sort((a, b) => a - b);
        this.#parts.forEach(({holder}) => holder.destroy({children: true, context: true}));
        // Flat, as nodes are drawn in their own order whatever their parents.
        this.#parts = asset.scene.nodes.map(({name, shape, blend}, index) => {
            const holder = new Container({label: name, blendMode: blend === 'add' ? 'add' : 'inherit'});
            this.addChildAt(holder, places[index] ??= (places[index - 1] ?? -1) + 1);
            return {
                holder,
                sprite: holder.addChild(new Sprite()),
                graphics: shape && holder.addChild(graphicsOf(shape)),
                flash: asset.silhouettes && holder.addChild(new Sprite()),
            };
        });
        this.#stacked = [...this.#parts.keys()];
        this.#show();
    }

    /**
     * @param {string} animation
     * @param {PlayOptions} [options]
     */
    play(animation, options) {
        return this.player.play(animation, options);
    }

    /**
     * `Pose.point`, in global coordinates.
     * @param {string} node
     * @param {string} name
     */
    point(node, name) {
        const point = this.player.pose().point(node, name);
        return point && this.toGlobal(point);
    }

    /**
     * `Pose.box`, in global coordinates.
     * @param {string} node
     * @param {string} name
     */
    box(node, name) {
        return this.player.pose().box(node, name)?.map(corner => this.toGlobal(corner));
    }

    /**
     * Leaves the textures, which other sprites may share.
     * @override
     */
    destroy() {
        this.#ticker?.remove(this.#tick);
        this.#leaveAsset?.();
        super.destroy({children: true, context: true});
    }

    /** @param {Ticker} ticker */
    #tick = ticker => this.player.advance(ticker.deltaMS / 1000);

    /**
     * The parts swap their places, so whatever the game has put among them stays where it is.
     * @param {number[]} backToFront
     */
    #restack(backToFront) {
        backToFront.forEach((index, depth) => {
            const present = this.#stacked[depth];
            if (index === present)
                return;
            this.swapChildren(this.#parts[index].holder, this.#parts[present].holder);
            this.#stacked[this.#stacked.indexOf(index)] = present;
            this.#stacked[depth] = index;
        });
    }

    #show() {
        if (this.player.scene !== this.#asset.scene)
            throw new Error('Fliptween: a sprite needs the images of its new scene. Call reloadFliptween or setAsset, and not player.setScene');
        const {nodes, backToFront} = this.player.pose();
        this.#restack(backToFront);
        nodes.forEach((node, index) => showNode(this.#parts[index], node, this.#asset));
    }
}
