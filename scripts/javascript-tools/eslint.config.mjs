import css from '@eslint/css';
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const scripts = ['**/*.{js,mjs,cjs}'];
const pages = ['core/report/pages/**/*.js', 'core/record/page/*.js', 'tests/data/pretend_game/*.js'];

export default [
  {
    files: scripts,
    rules: { ...js.configs.recommended.rules, eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: scripts, ignores: pages, languageOptions: { globals: globals.node } },
  { files: ['core/import/creator/layers/*.js'], languageOptions: { globals: { cc: 'readonly' } } },
  ...[js.configs.recommended, ...typescript.configs.strict].map((config) => ({ ...config, files: ['**/*.ts'] })),
  { files: ['**/*.ts'], rules: { eqeqeq: 'error' } },
  // The declarations of the engine stand in for one that has no types.
  { files: ['**/*.d.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: pages,
    languageOptions: { globals: globals.browser },
    rules: {
      // Names from a scene must stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ['**/*.css'],
    plugins: { css },
    language: 'css/css',
    rules: {
      ...css.configs.recommended.rules,
      'css/no-invalid-properties': ['error', { allowUnknownVariables: true }],
      'css/use-baseline': ['error', { available: 2024 }],
    },
  },
];
