import { relative } from 'node:path';

/** A vitest reporter that ends a run with each test file's duration, slowest first, loading and hooks included. */
export default class DurationReporter {
  onTestRunEnd(testModules) {
    const files = testModules.map((testModule) => {
      const { collectDuration, duration } = testModule.diagnostic();
      return { path: relative('.', testModule.moduleId), seconds: (collectDuration + duration) / 1000 };
    });
    console.log('Seconds for each test file:');
    for (const { path, seconds } of files.sort((a, b) => b.seconds - a.seconds)) {
      console.log(`${seconds.toFixed(1).padStart(7)}  ${path}`);
    }
  }
}
