// Runs in the browser. Plays an export in each engine, and reads back what the engine itself holds.

/** @import {Player} from '../../../resources/player/fliptween.js' */
/** @import {ProjectJson} from '../harness/projects.js' */
/**
 * `matrix` is where the engine puts the art's own pixels, and `rect` where it takes them from.
 * @typedef {{matrix: number[], rect?: number[]}} Drawn
 * @typedef {object} Running
 * @property {Player} player
 * @property {(seconds: number) => void} step Through the engine's own clock.
 * @property {(draws: boolean) => Drawn[]} show All that is visible, from back to front.
 * @property {HTMLCanvasElement} canvas
 * @property {(node: string, name: string) => {x: number, y: number} | undefined} point
 * @property {() => Promise<void>} reload
 * @property {() => number} textureCount Of those that the engine keeps by name.
 * @property {(depth: number) => () => number} [addOwn] Puts a hidden object of the game's among the parts. The result gives its depth.
 * @property {() => void} end
 * @typedef {(url: string, stage: ProjectJson['stage']) => Promise<Running>} Start
 */

/**
 * What `draw` gives a 2D context to draw.
 * @param {CanvasRenderingContext2D} context
 * @param {() => void} draw
 */
export function watchContext(context, draw) {
    /** @type {Drawn[]} */
    const drawn = [];
    for (const method of /** @type {const} */ (['drawImage', 'fill'])) {
        context[method] = (/** @type {any[]} */ ...args) => {
            const {a, b, c, d, e, f} = context.getTransform();
            // A tinted frame comes from a canvas of its own.
            drawn.push({matrix: [a, b, c, d, e, f], rect: args.length === 9 ? args.slice(1, 5) : undefined});
            Reflect.apply(CanvasRenderingContext2D.prototype[method], context, args);
        };
    }
    draw();
    return drawn.splice(0);
}

/** @type {Record<string, (folder: string) => Promise<Start>>} Each takes the address of the player's files. */
export const engines = {
    async pixi(folder) {
        const {autoDetectRenderer, Cache, Container, Sprite, Ticker} = await import('pixi.js');
        /** @type {typeof import('../../../resources/player/fliptween-pixi.js')} */
        const {FliptweenSprite, loadFliptween, reloadFliptween} = await import(`${folder}/fliptween-pixi.js`);
        const renderer = await autoDetectRenderer({preference: 'webgl', backgroundAlpha: 0});
        return async (url, {width, height, origin, background}) => {
            renderer.resize(width, height);
            // The engine draws it, as added light depends on what lies behind.
            renderer.background.color = background ?? [0, 0, 0, 0];
            renderer.background.alpha = background ? 1 : 0;
            const ticker = Object.assign(new Ticker(), {minFPS: 0.01, lastTime: 0});
            const world = new Container();
            const asset = await loadFliptween(url);
            const sprite = world.addChild(new FliptweenSprite(asset, {ticker}));
            sprite.position.set(origin[0], origin[1]);
            return {
                player: sprite.player,
                canvas: /** @type {HTMLCanvasElement} */ (renderer.canvas),
                step: seconds => ticker.update(ticker.lastTime + 1000 * seconds),
                show(draws) {
                    if (draws)
                        renderer.render(world);
                    else
                        sprite.onRender?.();
                    return sprite.children.filter(holder => holder.visible).map(holder => {
                        const {a, b, c, d, tx, ty} = holder.getGlobalTransform();
                        const art = holder.children.find(child => child.visible);
                        const frame = art instanceof Sprite ? art.texture.frame : undefined;
                        return {matrix: [a, b, c, d, tx, ty], rect: frame && [frame.x, frame.y, frame.width, frame.height]};
                    });
                },
                point: (node, name) => sprite.point(node, name),
                reload: () => reloadFliptween(asset),
                textureCount: () => Reflect.get(Cache, '_cache').size,
                addOwn(depth) {
                    const own = sprite.addChildAt(new Container({visible: false}), depth);
                    return () => sprite.children.indexOf(own);
                },
                end: () => sprite.destroy(),
            };
        };
    },

    async phaser(folder) {
        const {default: Phaser} = await import('phaser');
        /** @type {typeof import('../../../resources/player/fliptween-phaser.js')} */
        const {addFliptween, loadFliptween, reloadFliptween} = await import(`${folder}/fliptween-phaser.js`);
        const game = new Phaser.Game({type: Phaser.WEBGL, transparent: true, banner: false,
            width: 16, height: 16, render: {antialiasGL: false}});
        await new Promise(resolve => game.events.once('poststep', resolve));
        return async (url, {width, height, origin, background}) => {
            game.scale.resize(width, height);
            game.loop.wake();
            /** @type {import('phaser').Scene} */
            const host = await new Promise(resolve => game.scene.add(url, {
                /** @this {import('phaser').Scene} */
                preload() { loadFliptween(this, url, url); },
                /** @this {import('phaser').Scene} */
                create() { resolve(this); },
            }, true));
            game.loop.sleep();
            if (background)
                host.cameras.main.setBackgroundColor(background);
            const sprite = addFliptween(host, origin[0], origin[1], url);
            return {
                player: sprite.player,
                canvas: game.canvas,
                step: seconds => host.sys.step(0, 1000 * seconds),
                show(draws) {
                    if (draws)
                        game.step(0, 0);
                    else
                        host.events.emit('prerender');
                    return /** @type {import('phaser').GameObjects.Container[]} */ (sprite.list).filter(holder => holder.visible).map(holder => {
                        const art = /** @type {import('phaser').GameObjects.Image} */ (holder.getFirst('visible', true));
                        const {a, b, c, d, e, f} = art.getWorldTransformMatrix();
                        const {frame} = art;
                        return {matrix: [a, b, c, d, e, f], rect: frame && [frame.cutX, frame.cutY, frame.cutWidth, frame.cutHeight]};
                    });
                },
                point: (node, name) => sprite.point(node, name),
                async reload() {
                    // Its loader needs the game's clock, which must not move the character meanwhile.
                    sprite.active = false;
                    game.loop.wake();
                    await reloadFliptween(host, url).finally(() => {
                        game.loop.sleep();
                        sprite.active = true;
                    });
                },
                textureCount: () => game.textures.getTextureKeys().length,
                addOwn(depth) {
                    const own = host.add.container().setVisible(false);
                    sprite.addAt(own, depth);
                    return () => sprite.getIndex(own);
                },
                end: () => game.scene.remove(url),
            };
        };
    },

    async canvas(folder) {
        /** @type {typeof import('../../../resources/player/fliptween.js')} */
        const {Player, Speaker} = await import(`${folder}/fliptween.js`);
        /** @type {typeof import('../../../resources/player/fliptween-canvas.js')} */
        const {drawPose, loadFliptween} = await import(`${folder}/fliptween-canvas.js`);
        return async (url, {width, height, origin, background}) => {
            const canvas = Object.assign(document.createElement('canvas'), {width, height});
            const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
            let asset = await loadFliptween(url);
            const [player, speaker] = [new Player(asset.scene), new Speaker()];
            await speaker.load(asset.soundUrls);
            return {
                player,
                canvas,
                step: seconds => player.advance(seconds),
                show() {
                    context.reset();
                    Object.assign(context, {fillStyle: background ?? 'transparent'}).fillRect(0, 0, width, height);
                    context.translate(origin[0], origin[1]);
                    return watchContext(context, () => drawPose(context, player.pose(), asset.images));
                },
                point: (node, name) => player.pose().point(node, name),
                async reload() {
                    asset = await loadFliptween(url, {fresh: true});
                    player.setScene(asset.scene);
                    await speaker.load(asset.soundUrls);
                },
                textureCount: () => asset.images.length,
                end: speaker.follow(player),
            };
        };
    },
};

/**
 * The pixels of a canvas, as RGBA in base 64.
 * @param {HTMLCanvasElement} canvas
 */
export function pixelsOf(canvas) {
    const {width, height} = canvas;
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d'));
    context.drawImage(canvas, 0, 0);
    const {data} = context.getImageData(0, 0, width, height);
    let text = '';
    for (let at = 0; at < data.length; at += 8192)
        text += Reflect.apply(String.fromCharCode, null, data.subarray(at, at + 8192));
    return btoa(text);
}
