// Unpacks the Windows archive as a user would, and runs its programs under Wine.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {fliptween, newFolder, root, run} from '../harness/index.js';

export const wine = path.join(root, 'scripts/windows/wine');
export const version = fliptween('--version').stdout.trim().split(' ')[1];

const name = `fliptween-${version}-windows`;
const downloads = path.join(newFolder(), 'Мои загрузки');
fs.mkdirSync(downloads);
run('cmake', '-E', 'chdir', downloads, 'cmake', '-E', 'tar', 'xf', path.join(root, `build/windows/${name}.zip`));
/** The archive's folder. */
export const unpacked = path.join(downloads, name);

/**
 * As Windows programs see a path of this system.
 * @param {string} file
 */
export const onZ = file => `Z:${file.replaceAll('/', '\\')}`;

/**
 * @param {string} folder The current one.
 * @param {string[]} command
 */
export function runInWine(folder, ...command) {
    const {error, status, stdout, stderr} = spawnSync(wine, command, {cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28, timeout: 300_000});
    assert.ifError(error);
    return {status, stdout, stderr};
}

/**
 * Runs the archive's fliptween.exe, and fails unless it succeeds.
 * @param {string} folder The current one.
 * @param {string[]} args
 */
export function fliptweenExe(folder, ...args) {
    const outcome = runInWine(folder, path.join(unpacked, 'fliptween.exe'), ...args);
    assert.equal(outcome.status, 0, `fliptween.exe ${args.join(' ')}\n${outcome.stderr}`);
    return outcome;
}
