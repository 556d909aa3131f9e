// Plays a Fliptween export in PixiJS 8. MIT licence.
import {Assets, Container, Graphics, Matrix, Rectangle, Sprite, Texture, Ticker} from 'pixi.js';
import {loadScene, multiply, packColor, Player} from './fliptween.js';

/** @import {Frame, PlayOptions, Scene, Shape} from './fliptween.js' */
/** @typedef {{scene: Scene, textures: Map<Frame, Texture>}} FliptweenAsset */

/** A shape is built this many times larger than it is shown, so that it stays round when it grows. */
const shapeDetail = 8;
const placement = new Matrix();

/**
 * Fetches a baked file and its images. Any number of sprites can share the result.
 * @param {string | URL} url
 * @returns {Promise<FliptweenAsset>}
 */
export async function loadFliptween(url) {
    const {scene, imageUrls} = await loadScene(url);
    // The resolution is given, or PixiJS would read one from a name such as "hero@2x".
    const data = {scaleMode: scene.stage.pixelArt ? 'nearest' : 'linear', resolution: 1};
    /** @type {Texture[]} */
    const sheets = await Promise.all(imageUrls.map(src => Assets.load({src, data})));
    const textures = new Map(scene.frames.map(frame => [frame, new Texture({
        source: sheets[frame.sheet].source, frame: new Rectangle(frame.x, frame.y, frame.width, frame.height),
    })]));
    return {scene, textures};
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
    #parts;
    #ticker;
    /** The indexes of the parts, as they lie among the children. */
    #stacked;

    /**
     * @param {FliptweenAsset} asset
     * @param {{ticker?: Ticker | null}} [options] With a null `ticker`, call `player.advance` yourself.
     */
    constructor({scene, textures}, {ticker = Ticker.shared} = {}) {
        super();
        this.player = new Player(scene);
        this.#textures = textures;
        // Flat, as nodes are drawn in their own order whatever their parents.
        this.#parts = scene.nodes.map(({name, shape}) => {
            const holder = this.addChild(new Container({label: name}));
            return {holder, sprite: holder.addChild(new Sprite()), graphics: shape && holder.addChild(graphicsOf(shape))};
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
            const {holder, sprite, graphics} = this.#parts[index];
            holder.visible = art !== undefined;
            if (!art)
                return;
            holder.setFromMatrix(placement.set(...multiply(node.world, art.toNode)));
            holder.alpha = node.alpha;
            sprite.visible = !('kind' in art);
            if (graphics)
                graphics.visible = !sprite.visible;
            holder.tint = 'kind' in art ? packColor(art.color, node.tint) : packColor(node.tint);
            if (!('kind' in art))
                sprite.texture = this.#textures.get(art) ?? Texture.EMPTY;
        });
    }
}
