// A Godot project in a scratch folder, and what the probe finds in it.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {exportProject, findProgram, newFolder, readPng, root} from '../harness/index.js';

/**
 * @typedef {{file: string, region: number[], corner: number[], filters: boolean}} Texture `corner` is from the pivot.
 * @typedef {{name: string, matrix: number[], color: number[], texture?: Texture, outline: number[]}} Item
 * @typedef {{art: Item[], points: Item[], boxes: Item[]}} View
 * @typedef {{animation: string, steps: number[], looks: boolean, follows: boolean, skins?: string[]}} Play One that `follows` fades in and runs on into its next.
 * @typedef {{events: string[], animation: string, view: View}} Step
 * @typedef {{autoplay: string, plays: Step[][]}} Played
 * @typedef {{name: string, speed: number, loops: boolean, textures: Texture[]}} Clip
 */

/** The script that starts Godot 4. A missing one fails the test. */
export function findGodot4() {
    const engine = path.join(root, 'build/godot4/godot4');
    assert.ok(fs.existsSync(engine), `${engine} is missing: run scripts/get-godot4`);
    return engine;
}

export class Game {
    folder = newFolder();

    #isFour;

    /** @param {3 | 4} [version] */
    constructor(version = 3) {
        this.#isFour = version === 4;
        this.write('project.godot', `config_version=${version + 1}\n`);
    }

    /**
     * @param {string} name
     * @param {string} content
     */
    write(name, content) {
        fs.writeFileSync(path.join(this.folder, name), content);
    }

    /** @param {string[]} names Of scripts in this folder, which go to the top of the game. */
    copy(...names) {
        for (const name of names)
            fs.copyFileSync(new URL(name, import.meta.url), this.fileOf(name));
    }

    /** @param {string} address As in `res://a.png`. */
    fileOf(address) {
        return path.join(this.folder, address.replace('res://', ''));
    }

    /**
     * Exports a project elsewhere and moves it in, so that no path can depend on where it was written.
     * @param {string} project Its file.
     * @param {string} scene Its path in the game.
     * @param {import('../harness/program.js').Options} [options]
     */
    add(project, scene, options) {
        const {folder, messages} = exportProject(project, this.#isFour ? 'godot' : 'godot3', path.basename(scene), options);
        fs.cpSync(folder, path.dirname(this.fileOf(scene)), {recursive: true});
        fs.rmSync(folder, {recursive: true});
        return messages;
    }

    /**
     * Godot exits with 0 after errors, so any complaint fails the test.
     * @param {string[]} args
     */
    run(...args) {
        // Pictures need a display. Its software renderer cannot wait for the screen, and Godot warns of that.
        const draws = args.includes('--rendering-driver');
        const env = {...process.env, HOME: this.folder, XDG_DATA_HOME: this.folder, LANG: 'en_US.UTF-8'};
        const engine = this.#isFour ? findGodot4() : findProgram('godot3-server');
        const [command, ...start] = draws ? [findProgram('xvfb-run'), '--auto-servernum', engine] : [engine, ...this.#isFour ? ['--headless'] : []];
        const {error, status, stdout, stderr} = spawnSync(command, [...start, '--path', this.folder, ...args], {encoding: 'utf8', env, timeout: 240_000});
        assert.ifError(error);
        assert.doesNotMatch(stdout + stderr, /ERROR|WARNING(?!: Could not set V-Sync)/);
        assert.equal(status, 0, stderr);
        return stdout;
    }

    /**
     * What Godot 4 draws at each of the runs' times.
     * @param {{path: string, stage: object, animation: string, times: number[]}[]} runs
     */
    pictures(runs) {
        this.copy('pictures4.gd');
        this.run('--import');
        this.write('runs.json', JSON.stringify(runs));
        this.run('--rendering-driver', 'opengl3', '--audio-driver', 'Dummy', '--script', 'res://pictures4.gd');
        return runs.flatMap(({times}) => times).map((_, index) => readPng(this.fileOf(`${index}.png`)));
    }

    /**
     * @template Result `Played` for a scene's plays, `Step[]` for its calls, and `Clip[]` for SpriteFrames.
     * @param {{path: string, plays?: Play[], calls?: object[], tree?: object}[]} runs
     * @returns {Result[]}
     */
    probe(runs) {
        const scripts = this.#isFour ? ['probe4.gd', 'view4.gd', 'trees4.gd'] : ['probe3.gd'];
        this.copy(...scripts);
        if (this.#isFour)
            this.run('--import');
        this.write('runs.json', JSON.stringify(runs));
        // A script that fails never quits by itself.
        this.run('--fixed-fps', '60', '--quit-after', '200000', '--script', `res://${scripts[0]}`);
        return JSON.parse(fs.readFileSync(this.fileOf('results.json'), 'utf8'));
    }
}
