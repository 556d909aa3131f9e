// The npm package, installed from its file into a new project, which TypeScript checks and esbuild bundles.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {buildSync} from 'esbuild';
import {codeBlocks, fliptween, logged, newFolder, root, run, useBrowser} from './harness/index.js';

const tools = path.join(root, 'tests/consumers/node_modules');

/** Each engine draws the fighter as it runs left, and reports its state and where its hand is. */
const enginesGame = `
    import Phaser from 'phaser';
    import {Application} from 'pixi.js';
    import type {Player, Point} from 'fliptween';
    import {addFliptween, loadFliptween as preload} from 'fliptween/phaser';
    import {FliptweenSprite, loadFliptween} from 'fliptween/pixi';

    function report(engine: string, hero: {player: Player, point(node: string, name: string): Point | undefined}) {
        hero.player.setInput('vx', -20);
        hero.player.advance(0.4);
        console.log(engine, hero.player.state('body'), hero.point('hero', 'hand')?.x.toFixed(1));
    }
    const app = new Application();
    await app.init({width: 64, height: 64, autoStart: false});
    const sprite = app.stage.addChild(new FliptweenSprite(await loadFliptween('fighter.json'), {ticker: null}));
    sprite.x = 30;
    report('pixi', sprite);
    app.render();
    new Phaser.Game({width: 64, height: 64, banner: false, scene: {
        preload(this: Phaser.Scene) { preload(this, 'fighter', 'fighter.json'); },
        create(this: Phaser.Scene) { report('phaser', addFliptween(this, 30, 0, 'fighter')); },
    }});

    export function mistakes(player: Player) {
        // @ts-expect-error An input is no text.
        player.setInput('vx', 'fast');
        // @ts-expect-error A target needs both coordinates.
        sprite.player.moveTo('pet', {x: 1});
        // @ts-expect-error No event is of this kind.
        player.advance(1).filter(event => event.kind === 'entered');
        // @ts-expect-error A node may have no frame.
        player.pose().node('hero').frame.name;
    }`;

describe('the npm package', () => {
    const open = useBrowser();
    const game = newFolder();

    /**
     * @param {string} name Of a TypeScript file of the game.
     * @param {string} [head]
     */
    function bundledPage(name, head = '') {
        buildSync({entryPoints: [path.join(game, `${name}.ts`)], bundle: true, format: 'esm', outdir: game, logLevel: 'silent'});
        fs.writeFileSync(path.join(game, `${name}.html`), `<!doctype html>${head}<body><script type="module" src="${name}.js"></script>`);
        return path.join(game, `${name}.html`);
    }

    before(() => {
        const packed = newFolder();
        run(path.join(root, 'scripts/package'), 'npm', '-B', packed);
        const [file, ...others] = fs.readdirSync(packed);
        assert.deepEqual([file, others], [`fliptween-${/[\d.]+/.exec(fliptween('--version').stdout)}.tgz`, []]);
        fs.writeFileSync(path.join(game, 'package.json'), '{"type": "module"}');
        run('npm', 'install', '--prefix', game, '--cache', newFolder(), '--offline', '--no-audit', '--no-fund', path.join(packed, file));
        assert.deepEqual(fs.readdirSync(path.join(game, 'node_modules')).filter(name => !name.startsWith('.')), ['fliptween']);
        for (const engine of ['phaser', 'pixi.js'])
            fs.symlinkSync(path.join(tools, engine), path.join(game, 'node_modules', engine));
        fliptween('export', path.join(root, 'tests/consumers/projects/fighter.flip.json'), '--format=baked', '--fitted', `--output=${game}/fighter.json`);
        fs.writeFileSync(path.join(game, 'manual.ts'), codeBlocks('docs/export/javascript.md', 'ts')[0]);
        fs.writeFileSync(path.join(game, 'engines.ts'), enginesGame);
    });

    test('has strict types', () => {
        const check = (/** @type {string[]} */ ...args) => run(path.join(tools, '.bin/tsc'), '--noEmit', '--strict', '--target', 'es2022', ...args);
        check('--module', 'nodenext', path.join(game, 'manual.ts'));
        // The engines' own declarations do not pass.
        check('--module', 'preserve', '--skipLibCheck', path.join(game, 'engines.ts'));
    });

    test('plays the manual\'s code under a strict content security policy', async () => {
        const page = await open(bundledPage('manual', '<meta http-equiv="Content-Security-Policy" content="default-src \'self\'">'));
        assert.equal((await logged(page, 'entered')).text(), 'entered move');
        await page.waitForFunction(() => document.querySelector('canvas')?.getContext('2d')?.getImageData(0, 0, 128, 96).data.some(Boolean));
    });

    test('plays in Phaser and PixiJS', async () => {
        // Half way through the walk, the hand is 6 px before the pivot, and the character is mirrored.
        const page = await open(bundledPage('engines'));
        assert.equal((await logged(page, 'pixi')).text(), 'pixi move 24.0');
        assert.equal((await logged(page, 'phaser')).text(), 'phaser move 24.0');
    });

    test('runs in Node.js', () => {
        const script = `import {Player, Scene} from 'fliptween'; import fs from 'node:fs';
            console.log(new Player(new Scene(JSON.parse(fs.readFileSync('fighter.json')))).state('body'))`;
        assert.equal(spawnSync(process.execPath, ['--input-type=module', '-e', script], {cwd: game, encoding: 'utf8'}).stdout, 'idle\n');
    });
});
