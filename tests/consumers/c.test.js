// The C API, as a C99 program gets it from an installed copy.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {build, CaseChecker, codeBlocks, exportProject, newFolder, root, run, scriptedCases, tabbedScript} from './harness/index.js';

const prefix = path.join(newFolder(), 'moved');
const strict = ['-std=c99', '-pedantic-errors', '-Wall', '-Wextra', '-Wconversion', '-Wshadow', '-Werror'];

/** @param {string[]} args */
function packageConfig(...args) {
    const file = run('find', prefix, '-name', 'fliptween.pc').trim();
    return run('env', `PKG_CONFIG_PATH=${path.dirname(file)}`, 'pkg-config', ...args, 'fliptween').trim().split(/\s+/);
}
const libraries = () => packageConfig('--libs-only-L')[0].slice(2);

/**
 * @param {string} source
 * @param {boolean} isStatic
 */
function compile(source, isStatic) {
    const program = path.join(newFolder(), 'game');
    const linking = isStatic ? packageConfig('--libs', '--static').map(flag => flag === '-lfliptween' ? '-l:libfliptween.a' : flag)
        : [...packageConfig('--libs'), `-Wl,-rpath,${libraries()}`];
    run('gcc', ...strict, source, ...packageConfig('--cflags'), ...linking, '-o', program);
    assert.equal(run('ldd', program).includes('libfliptween'), !isStatic);
    return program;
}

describe('the C API', () => {
    let player = '';
    before(() => {
        const first = newFolder();
        run('cmake', '--install', build, '--prefix', first);
        fs.renameSync(first, prefix);
        player = compile(path.join(root, 'tests/consumers/native/play_case.c'), false);
    });

    const checker = new CaseChecker('C', 1e-9);
    for (const scripted of scriptedCases()) {
        test(scripted.name, () => {
            const script = path.join(newFolder(), 'script.tsv');
            fs.writeFileSync(script, tabbedScript([{do: 'reload', file: scripted.file}, ...scripted.calls]));
            checker.check(scripted, run(player, script).trim().split('\n').map(line => JSON.parse(line)));
        });
    }

    test('exports what its header declares, and nothing else', () => {
        const header = fs.readFileSync(`${prefix}/include/fliptween/fliptween.h`, 'utf8');
        const exported = run('nm', '--dynamic', '--defined-only', '--format=just-symbols', `${libraries()}/libfliptween.so`);
        assert.deepEqual(exported.trim().split('\n').sort(), [...header.match(/fliptween_\w+(?=\()/g) ?? []].sort());
    });

    test('runs the manual\'s game, linked statically', () => {
        const source = path.join(newFolder(), 'game.c');
        fs.writeFileSync(source, codeBlocks('docs/export/c.md', 'c').join('\n'));
        const [major, minor, patch] = packageConfig('--modversion')[0].split('.').map(Number);
        const {folder} = exportProject(path.join(root, 'resources/examples/runner/runner.flip.json'), 'json', 'hero.json');
        const lines = run('env', '-C', folder, compile(source, true)).trim().split('\n');
        // A foot lands every 0.3 s, from 0.
        assert.deepEqual(lines.filter(line => !line.includes('triangles')), [`Fliptween ${major * 1e6 + minor * 1e3 + patch}`, 'step', 'step', 'step', 'step']);
        // The export packs all frames into one image, so they make one batch.
        assert.match(lines.filter(line => line.includes('triangles')).join(), /^[1-9]\d* triangles from image 0$/);
    });
});
