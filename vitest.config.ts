import { defineConfig } from 'vitest/config';

const slow = { testTimeout: 120_000, hookTimeout: 240_000, expect: { poll: { timeout: 30_000, interval: 100 } } };

export default defineConfig({
  // Without this, graphql loads twice: as a module for our code, and as CommonJS for the libraries.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    maxWorkers: 3,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 } },
      {
        extends: true,
        test: {
          name: 'cluster',
          include: ['test/cluster/**/*.test.ts'],
          globalSetup: 'test/support/sharedCluster.ts',
          ...slow,
        },
      },
      { extends: true, test: { name: 'corpus', include: ['test/corpus/**/*.test.ts'], ...slow } },
    ],
  },
});
