// scripts/lint runs this from the project's root, for the tests and for the shipped player.
import js from '@eslint/js';
import globals from 'globals';

export default [
    {ignores: ['tests/released/']}, // They are never edited.
    js.configs.recommended,
    {
        languageOptions: {globals: globals.browser},
        rules: {'eqeqeq': 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error'},
    },
    {files: ['tests/**'], languageOptions: {globals: globals.node}},
];
