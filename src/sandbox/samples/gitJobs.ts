import { apiVersionOf } from '../../kube/object.ts';
import { GITJOBS, type GitSource } from '../../plugins/gitjob/types.ts';
import type { Sample, Stage } from './stage.ts';

export const SAMPLE_REPOSITORIES = {
  site: { 'README.md': '# site\n\nPush a commit, and the GitJob `site` runs.\n', 'index.html': '<h1>Hello</h1>\n' },
  api: { 'README.md': '# api\n\nThe GitJob `api-tests` is scripted to fail.\n' },
  'AcmeCorp/Payments-API': { 'README.md': '# Payments API\n' },
  docs: { 'README.md': '# docs\n' },
};

/** The tag on each sample repository's first commit. */
export const SAMPLE_TAG = 'v1.4.2';

/** `origin` is the Git server that holds the sample repositories. Only prod gets every GitJob. */
export function sampleGitJobs(origin: string, stage: Stage): Sample[] {
  const source = (name: string): GitSource => ({ repo: `${origin}/${name}.git`, branch: 'main' });
  const all = [
    gitJob('site', 'web', source('site'), 2, { seconds: 2, log: ['Building $(COMMIT)', 'Wrote 1 page', 'Published'] }),
    gitJob('api-tests', 'backend', source('api'), 15, {
      seconds: 2,
      exitCode: 1,
      log: ['Testing $(COMMIT)', 'ok 1 - lists orders', 'not ok 2 - refunds an order: expected 200, got 500'],
    }),
    gitJob('bad-url', 'backend', source('no-such-repository'), 15, { seconds: 1, log: [] }),
    gitJob('docs', 'web', { repo: source('docs').repo }, 15, { seconds: 1, log: ['Rendering $(COMMIT)', 'Done'] }),
    gitJob('soak-test', 'payments', source('AcmeCorp/Payments-API'), 60, {
      seconds: 300,
      log: Array.from({ length: 100 }, (_, index) => `Round ${index + 1} of 100 passed`),
    }),
  ];
  return all.slice(0, { prod: all.length, staging: 2, dev: 1 }[stage]);
}

function gitJob(
  name: string,
  team: string,
  git: GitSource,
  syncInterval: number,
  { seconds, exitCode = 0, log }: { seconds: number; exitCode?: number; log: string[] },
): Sample {
  const container = {
    name: 'main',
    image: 'alpine:3.22',
    command: ['cat', 'README.md'],
    workingDir: '/workspace/source',
    terminationMessagePolicy: 'FallbackToLogsOnError',
    resources: { requests: { cpu: '250m', memory: '256Mi' } },
    env: [
      { name: 'SIMULATE_SECONDS', value: `${seconds}` },
      { name: 'SIMULATE_EXIT_CODE', value: `${exitCode}` },
      { name: 'SIMULATE_LOG', value: ['(simulated output: the demo runs no containers)', ...log].join('\n') },
    ],
  };
  return {
    apiVersion: apiVersionOf(GITJOBS),
    kind: GITJOBS.kind,
    metadata: { namespace: 'ci', name, labels: { team } },
    spec: {
      git: { provider: 'polling', ...git },
      syncInterval,
      jobSpec: { backoffLimit: 0, template: { spec: { restartPolicy: 'Never', containers: [container] } } },
    },
  };
}
