// Builds the Rust workspace, and new Cargo projects that use it as a game would.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {codeBlocks, findProgram, root, run} from '../harness/index.js';

export const workspace = path.join(root, 'core/bindings/rust');
/** All builds share it, so that Bevy is compiled once. */
const target = path.join(root, 'build/cargo');

/** @param {string} name Of a program that Cargo built, such as `examples/hero`. */
export const built = name => path.join(target, 'debug', name);

/**
 * @param {string} folder
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
export function tryCargo(folder, args, variables = {}) {
    const env = {...process.env, CARGO_TARGET_DIR: target, FLIPTWEEN_OBJECT_CACHE: path.join(target, 'runtime-objects'), ...variables};
    const {error, status, stdout, stderr} = spawnSync(findProgram('cargo'), args, {cwd: folder, encoding: 'utf8', env});
    assert.ifError(error);
    return {status, output: stdout + stderr};
}

/**
 * Fails unless Cargo succeeds, and gives its output.
 * @param {string} folder
 * @param {string[]} args
 */
export function cargo(folder, ...args) {
    const {status, output} = tryCargo(folder, args);
    assert.equal(status, 0, output);
    return output;
}

/**
 * Commits the working tree's files to a repository of their own, and gives its URL. The same files give the same URL and
 * commit, so that Cargo need not build them again.
 */
function snapshot() {
    const folder = path.join(target, 'snapshot.git');
    fs.rmSync(folder, {recursive: true, force: true});
    const identity = ['AUTHOR', 'COMMITTER'].flatMap(who => [`GIT_${who}_NAME=Test`, `GIT_${who}_EMAIL=test@example.com`, `GIT_${who}_DATE=2020-01-01T00:00Z`]);
    const git = (/** @type {string[]} */ ...args) => run('env', ...identity, 'GIT_CONFIG_GLOBAL=/dev/null', findProgram('git'), '-C', root, `--git-dir=${folder}`, '--work-tree=.', ...args);
    run(findProgram('git'), 'init', '--bare', folder);
    git('add', 'core/bindings', 'core/runtime', 'tests/consumers/bevy');
    git('commit', '--message=Snapshot');
    return pathToFileURL(folder).href;
}

/**
 * Makes the manual's first program in `folder`. Bevy gets the workspace's features, versions and profile, which are compiled already.
 * @param {string} folder
 */
export function newGame(folder) {
    const shared = fs.readFileSync(path.join(workspace, 'Cargo.toml'), 'utf8');
    const [bevy, profile] = [/^bevy = .*?\}$/ms, /^\[profile.*/ms].map(pattern => shared.match(pattern)?.[0] ?? assert.fail(String(pattern)));
    const [dependencies] = codeBlocks('docs/export/bevy.md', 'toml');
    assert.equal(dependencies.match(/version = ".*?"/)?.[0], bevy.match(/version = ".*?"/)?.[0]);
    const own = dependencies.replace(/^bevy = .*/m, bevy).replace('file:///path/to/fliptween', snapshot());
    fs.writeFileSync(path.join(folder, 'Cargo.toml'), `[package]\nname = "game"\nedition = "2024"\n\n${own}\n${profile}`);
    fs.copyFileSync(path.join(workspace, 'Cargo.lock'), path.join(folder, 'Cargo.lock'));
    fs.mkdirSync(path.join(folder, 'src'));
    fs.writeFileSync(path.join(folder, 'src/main.rs'), codeBlocks('docs/export/bevy.md', 'rust')[0]);
}
