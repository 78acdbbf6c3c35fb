import { defineConfig } from 'vitest/config';

/** The folders of test/ mirror src/. A test's name says whether it needs a control plane. */
const CLUSTER_TESTS = 'test/**/*.cluster.test.ts';
const NODE_TESTS = 'test/node/**/*.node.test.ts';
const CORPUS_TESTS = 'test/corpus/**/*.test.ts';
const PROGRAMS = 'test/support/programs.ts';

// These only end a test that hangs. They outlast the longest `wait` in a test, whose answer says what held it up.
const slow = { testTimeout: 300_000, hookTimeout: 240_000, expect: { poll: { timeout: 30_000, interval: 100 } } };

// The tests are short of processor time and not of memory. These spare the Go programs much collecting and spinning.
Object.assign(process.env, { GOGC: '400', GOMAXPROCS: '1' });
// Otherwise @apollo/gateway reports its use to Apollo, and asks a cloud's metadata service where it runs.
process.env.APOLLO_TELEMETRY_DISABLED = 'true';

export default defineConfig({
  // Without this, graphql loads twice: as a module for our code, and as CommonJS for the libraries.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    // Three keep two cores busy. A fourth ends the run no sooner, and slows the API servers that the others wait for.
    maxWorkers: 3,
    execArgv: ['--max-semi-space-size=64'],
    // Loading the gateway afresh for each file would take a third of the time. A file must undo what it fakes.
    isolate: false,
    restoreMocks: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [CLUSTER_TESTS, NODE_TESTS, CORPUS_TESTS],
          testTimeout: 60_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
      {
        extends: true,
        test: {
          name: 'cluster',
          include: [CLUSTER_TESTS],
          globalSetup: [PROGRAMS, 'test/support/sharedCluster.ts'],
          ...slow,
        },
      },
      {
        extends: true,
        test: {
          name: 'node',
          include: [NODE_TESTS],
          // `npm run test:node -- --no-image` leaves out the tests of the image and the chart themselves.
          exclude: process.env.REAL_NODE_CHART ? [] : ['test/node/chart/**'],
          globalSetup: 'test/node/support/sharedNode.ts',
          ...slow,
          // These tests mostly wait for containers.
          maxConcurrency: 30,
        },
      },
      { extends: true, test: { name: 'corpus', include: [CORPUS_TESTS], globalSetup: PROGRAMS, ...slow } },
    ],
  },
});
