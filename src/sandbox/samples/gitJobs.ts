import { apiVersionOf } from '../../object.ts';
import { GITJOBS, type GitJobSpec, type GitSource } from '../../plugins/gitjob/types.ts';

export const SAMPLE_REPOSITORIES = {
  site: { 'README.md': '# site\n\nPush a commit, and the GitJob `site` runs.\n', 'index.html': '<h1>Hello</h1>\n' },
  api: { 'README.md': '# api\n\nThe GitJob `api-tests` is scripted to fail.\n' },
  docs: { 'README.md': '# docs\n' },
};

export interface SampleGitJob {
  apiVersion: string;
  kind: string;
  metadata: { namespace: string; name: string; labels: Record<string, string> };
  spec: GitJobSpec;
}

/** `origin` is the Git server that holds the sample repositories. */
export function sampleGitJobs(origin: string): SampleGitJob[] {
  const source = (name: string): GitSource => ({ repo: `${origin}/${name}.git`, branch: 'main' });
  return [
    gitJob('site', 'web', source('site'), 2, { seconds: 2, log: ['Building $(COMMIT)', 'Wrote 1 page', 'Published'] }),
    gitJob('api-tests', 'backend', source('api'), 15, {
      seconds: 2,
      exitCode: 1,
      log: ['Testing $(COMMIT)', 'ok 1 - lists orders', 'not ok 2 - refunds an order: expected 200, got 500'],
    }),
    gitJob('bad-url', 'backend', source('no-such-repository'), 15, { seconds: 1, log: [] }),
    gitJob('docs', 'web', { repo: source('docs').repo }, 15, { seconds: 1, log: ['Rendering $(COMMIT)', 'Done'] }),
    gitJob('soak-test', 'backend', source('api'), 60, {
      seconds: 300,
      log: Array.from({ length: 100 }, (_, index) => `Round ${index + 1} of 100 passed`),
    }),
  ];
}

function gitJob(
  name: string,
  team: string,
  git: GitSource,
  syncInterval: number,
  { seconds, exitCode = 0, log }: { seconds: number; exitCode?: number; log: string[] },
): SampleGitJob {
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
