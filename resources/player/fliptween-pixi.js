// Plays a Fliptween export in PixiJS 8. MIT licence.
import {Assets, CanvasSource, Container, Graphics, Matrix, Rectangle, Sprite, Texture, Ticker} from 'pixi.js';
import {flashPasses, loadScene, multiply, packColor, Player, shownColor} from './fliptween.js';

/** @import {Frame, PlayOptions, Scene, Shape} from './fliptween.js' */
/**
 * `silhouettes` are the frames in plain white, for a scene that flashes.
 * @typedef {{scene: Scene, textures: Map<Frame, Texture>, silhouettes?: Map<Frame, Texture>, soundUrls?: Map<string, string>}} FliptweenAsset
 */

/** A shape is built this many times larger than it is shown, so that it stays round when it grows. */
const shapeDetail = 8;
const placement = new Matrix();

/** @param {import('pixi.js').TextureSource} sheet */
function silhouetteOf({resource, width, height, scaleMode}) {
    const canvas = Object.assign(document.createElement('canvas'), {width, height});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.drawImage(resource, 0, 0);
    Object.assign(context, {globalCompositeOperation: 'source-in', fillStyle: 'white'}).fillRect(0, 0, width, height);
    return new CanvasSource({resource: canvas, scaleMode});
}

/**
 * Fetches a baked file and its images. Any number of sprites can share the result.
 * @param {string | URL} url
 * @returns {Promise<FliptweenAsset>}
 */
export async function loadFliptween(url) {
    const {scene, imageUrls, soundUrls} = await loadScene(url);
    // The resolution is given, or PixiJS would read one from a name such as "hero@2x".
    const data = {scaleMode: scene.stage.pixelArt ? 'nearest' : 'linear', resolution: 1};
    /** @type {Texture[]} */
    const sheets = await Promise.all(imageUrls.map(src => Assets.load({src, data})));
    /** @type {(sources: import('pixi.js').TextureSource[]) => Map<Frame, Texture>} */
    const cut = sources => new Map(scene.frames.map(frame => [frame, new Texture({
        source: sources[frame.sheet], frame: new Rectangle(frame.x, frame.y, frame.width, frame.height),
    })]));
    const sources = sheets.map(sheet => sheet.source);
    return {scene, textures: cut(sources), silhouettes: scene.flashes ? cut(sources.map(silhouetteOf)) : undefined, soundUrls};
}

/** @param {Shape} shape */
function graphicsOf({kind, width, height}) {
    const [x, y] = [width * shapeDetail / 2, height * shapeDetail / 2];
    const graphics = new Graphics({scale: 1 / shapeDetail});
    return (kind === 'ellipse' ? graphics.ellipse(x, y, x, y) : graphics.rect(0, 0, 2 * x, 2 * y)).fill('white');
}

/** One character, with the scene's (0, 0) at its position. Move, scale and flip it as any container. */
export class FliptweenSprite extends Container {
    #textures;
    #silhouettes;
    #parts;
    #ticker;
    /** The indexes of the parts, as they lie among the children. */
    #stacked;

    /**
     * @param {FliptweenAsset} asset
     * @param {{ticker?: Ticker | null}} [options] With a null `ticker`, call `player.advance` yourself.
     */
    constructor({scene, textures, silhouettes}, {ticker = Ticker.shared} = {}) {
        super();
        this.player = new Player(scene);
        this.#textures = textures;
        this.#silhouettes = silhouettes;
        // Flat, as nodes are drawn in their own order whatever their parents.
        this.#parts = scene.nodes.map(({name, shape, blend}) => {
            const holder = this.addChild(new Container({label: name, blendMode: blend === 'add' ? 'add' : 'inherit'}));
            return {
                holder,
                sprite: holder.addChild(new Sprite()),
                graphics: shape && holder.addChild(graphicsOf(shape)),
                flash: silhouettes && holder.addChild(new Sprite({blendMode: 'add'})),
            };
        });
        this.#stacked = [...this.#parts.keys()];
        this.#ticker = ticker;
        ticker?.add(this.#tick);
        this.onRender = () => this.#show();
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
        const {nodes, backToFront} = this.player.pose();
        this.#restack(backToFront);
        nodes.forEach((node, index) => {
            const {art} = node;
            const {holder, sprite, graphics, flash} = this.#parts[index];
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
            sprite.texture = this.#textures.get(art) ?? Texture.EMPTY;
            if (flash)
                sprite.tint = flash.visible ? packColor(dimmed) : 0xffffff;
            if (flash?.visible)
                Object.assign(flash, {texture: this.#silhouettes?.get(art) ?? Texture.EMPTY, tint: packColor(added)});
        });
    }
}
