// A Godot 4 project with the add-on in it.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {findGodot4, Game} from '../godot/engine.js';
import {findProgram, fliptween, newFolder, program} from '../harness/index.js';

/**
 * @typedef {object} Start
 * @property {RegExp[]} [complaints] Each must match an error or a warning, and no other may come.
 * @property {boolean} [draws] On a display of its own.
 * @property {Record<string, string>} [env]
 */

/** These are errors in every script, the add-on's too. */
const strictWarnings = ['untyped_declaration', 'unused_variable', 'unused_parameter', 'shadowed_variable', 'shadowed_variable_base_class',
    'shadowed_global_identifier', 'narrowing_conversion', 'integer_division', 'incompatible_ternary', 'confusable_local_declaration'];

export class AddonGame extends Game {
    /** Apart from the project, which Godot would scan. */
    #home = newFolder();

    /** By the last start of Godot. */
    printed = '';

    /** @param {string} [original] A project's folder to start from. */
    constructor(original) {
        super(4);
        if (original)
            fs.cpSync(original, this.folder, {recursive: true, filter: file => path.basename(file) !== '.godot'});
    }

    install() {
        fs.appendFileSync(this.fileOf('project.godot'), '\n[debug]\n\ngdscript/warnings/directory_rules={}\n'
            + strictWarnings.map(name => `gdscript/warnings/${name}=2\n`).join(''));
        fliptween('addon', this.folder);
        return this;
    }

    /** @param {string} name */
    read(name) {
        return fs.readFileSync(this.fileOf(name), 'utf8');
    }

    /**
     * @param {string} name
     * @param {string | RegExp} from Must be there.
     * @param {string} to
     */
    edit(name, from, to) {
        const text = this.read(name);
        assert.notEqual(text.replaceAll(from, to), text, `${name} lacks ${from}`);
        this.write(name, text.replaceAll(from, to));
    }

    /**
     * Copies a project and the files that it names into a folder of the game, and returns its address there.
     * @param {string} file
     * @param {string} folder
     */
    addProject(file, folder) {
        /** @type {{sheets?: {image: string}[], sounds?: {file: string}[]}} */
        const {sheets = [], sounds = []} = JSON.parse(fs.readFileSync(file, 'utf8'));
        for (const name of [path.basename(file), ...sheets.map(({image}) => image), ...sounds.map(sound => sound.file)].filter(each => !path.isAbsolute(each)))
            fs.cpSync(path.join(path.dirname(file), name), path.join(this.folder, folder, name));
        return `res://${folder}/${path.basename(file)}`;
    }

    /** @param {string[]} names Of files beside this one. */
    addFiles(...names) {
        for (const name of names)
            this.write(name, fs.readFileSync(new URL(name, import.meta.url), 'utf8'));
    }

    /**
     * Godot exits with 0 after errors, so its output is searched for them. It finds no Fliptween on PATH.
     * @param {string[]} args
     * @param {Start} [options]
     */
    start(args, {complaints = [], draws = false, env = {}} = {}) {
        const places = (process.env.PATH ?? '').split(path.delimiter).filter(place => !fs.existsSync(path.join(place, 'fliptween')));
        const [command, ...first] = draws
            ? [findProgram('xvfb-run'), '--auto-servernum', findGodot4(), '--rendering-driver', 'opengl3', '--audio-driver', 'Dummy']
            : [findGodot4(), '--headless'];
        const {error, status, stdout, stderr} = spawnSync(command, [...first, ...args], {
            cwd: this.folder, encoding: 'utf8', timeout: 150_000,
            env: {PATH: places.join(path.delimiter), HOME: this.#home, LANG: 'en_US.UTF-8', ...env},
        });
        const output = (stdout + stderr).replace(/^.*(\[ *\d+% \]|\[0m).*\n/gm, ''); // Without its progress.
        assert.equal(error, undefined, output);
        // The software renderer cannot wait for the screen.
        const said = output.split('\n').filter(line => /ERROR|WARNING(?!: Could not set V-Sync)/.test(line));
        assert.ok(said.every(line => complaints.some(complaint => complaint.test(line))), output.slice(0, 6000));
        for (const complaint of complaints)
            assert.ok(said.some(line => complaint.test(line)), `${complaint} is not in:\n${output}`);
        assert.equal(status, 0, output);
        this.printed = stdout;
    }

    /** @param {Start} [options] */
    import(options) {
        this.start(['--import'], options);
    }

    /**
     * Runs a script that extends probe.gd, and returns what it found.
     * @template Result
     * @param {string} script Beside this file.
     * @param {object} job
     * @param {Start & {pack?: string}} [options] With `pack`, in that exported game and not in the project.
     * @returns {Result}
     */
    ask(script, job, options = {}) {
        this.addFiles('probe.gd', script);
        const [jobFile, result] = ['job.json', 'result.json'].map(name => path.join(this.#home, name));
        fs.writeFileSync(jobFile, JSON.stringify({program, ...job}));
        fs.rmSync(result, {force: true});
        this.start([...options.pack ? ['--main-pack', options.pack] : [], '--fixed-fps', '60', '--script', `res://${script}`, '--', jobFile, result], options);
        return JSON.parse(fs.readFileSync(result, 'utf8'));
    }
}
