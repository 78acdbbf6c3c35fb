import type { GitJobInput } from '../generated/operations.ts';

export interface Field {
  label: string;
  /** Where its value goes in the manifest, which is how an error's `causes` name it. */
  path: string;
  example: string;
  optional?: boolean;
  multiline?: boolean;
}

const CONTAINER = 'spec.jobSpec.template.spec.containers[0]';

export const FIELDS = {
  namespace: { label: 'Namespace', path: 'metadata.namespace', example: 'ci' },
  name: { label: 'Name', path: 'metadata.name', example: 'site' },
  repo: { label: 'Repository', path: 'spec.git.repo', example: 'https://git.example/site.git' },
  branch: { label: 'Branch', path: 'spec.git.branch', example: 'main', optional: true },
  secret: { label: 'Git Secret', path: 'spec.git.clientSecretName', example: 'git-auth', optional: true },
  image: { label: 'Image', path: `${CONTAINER}.image`, example: 'alpine:3.22' },
  script: { label: 'Shell script', path: `${CONTAINER}.command`, example: 'make', optional: true, multiline: true },
} satisfies Record<string, Field>;

export function manifestOf(form: FormData): GitJobInput {
  const value = (name: keyof typeof FIELDS): string | undefined => String(form.get(name)).trim() || undefined;
  // Kubernetes expands $(NAME) and $$ in a command, unless the $ is doubled.
  const script = value('script')?.replace(/\$(?=[$(])/g, () => '$$');
  const container = {
    name: 'main',
    image: value('image'),
    command: script ? ['sh', '-c', script] : undefined,
    workingDir: '/workspace/source',
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
  return {
    metadata: { namespace: value('namespace'), name: value('name') },
    spec: {
      git: { repo: value('repo'), branch: value('branch'), clientSecretName: value('secret') },
      jobSpec: { template: { spec: { containers: [container] } } },
    },
  };
}
