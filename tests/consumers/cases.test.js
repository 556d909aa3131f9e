// The web player against the runtime, step by step.
import assert from 'node:assert/strict';
import {describe, test} from 'node:test';
import {CaseChecker, scriptedCases} from './harness/index.js';
import {playCase} from './pages/play-case.js';

for (const fitted of [false, true]) {
    const title = fitted ? 'the web player on fitted keys' : 'the web player on straight keys';
    describe(title, () => {
        const checker = new CaseChecker(title);
        for (const scripted of scriptedCases())
            test(scripted.name, () => checker.check(scripted, playCase(scripted, fitted)));
    });
}
