// Between a form's values and a GitJob.
import type { GitJobInput } from '../../generated/operations.ts';
import type { GitJobDetails } from '../types.ts';
import type { Texts } from './fields.ts';

/** The form edits these of the first container, and leaves the rest of it as it is. */
interface Container {
  image?: string;
  command?: string[];
  args?: string[];
}

export function manifestOf({ namespace, name, repo, branch, revision, secret, image, script }: Texts): GitJobInput {
  const container = {
    name: 'main',
    image,
    command: commandOf(script),
    workingDir: '/workspace/source',
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
  return {
    metadata: { namespace, name },
    spec: {
      git: {
        repo,
        branch: branch || undefined,
        revision: revision || undefined,
        clientSecretName: secret || undefined,
      },
      jobSpec: { template: { spec: { containers: [container] } } },
    },
  };
}

/** The fields that can be edited, with their present values. */
export function valuesOf(gitJob: GitJobDetails): Texts {
  const [container] = containersOf(gitJob);
  const script = container && scriptOf(container);
  return {
    repo: gitJob.repo ?? '',
    branch: gitJob.branch ?? '',
    revision: gitJob.spec?.git?.revision ?? '',
    secret: gitJob.spec?.git?.clientSecretName ?? '',
    ...(container && { image: container.image ?? '' }),
    ...(script !== undefined && { script }),
  };
}

/** A merge patch of only what was changed, so that it undoes nobody else's edit. */
export function patchOf(gitJob: GitJobDetails, changes: Texts): { patch: unknown; resourceVersion?: string | null } {
  const { repo, branch, revision, secret, image, script } = changes;
  const orRemoved = (value: string | undefined): string | null | undefined => (value === '' ? null : value);
  const git = { repo, branch: orRemoved(branch), revision: orRemoved(revision), clientSecretName: orRemoved(secret) };
  if (image === undefined && script === undefined) return { patch: { spec: { git } } };

  const [first, ...others] = containersOf(gitJob);
  const edited = {
    ...first,
    image: image ?? first?.image,
    ...(script !== undefined && { command: commandOf(script) }),
  };
  // A merge patch replaces a list whole, so it holds only if the list is still the one that was read.
  return {
    patch: { spec: { git, jobSpec: { template: { spec: { containers: [edited, ...others] } } } } },
    resourceVersion: gitJob.metadata.resourceVersion,
  };
}

function containersOf({ containers }: GitJobDetails): Container[] {
  return Array.isArray(containers) ? containers : [];
}

/** Kubernetes expands $(NAME) and $$ in a command, unless the $ is doubled. */
function commandOf(script: string | undefined): string[] | undefined {
  return script ? ['sh', '-c', script.replace(/\$(?=[$(])/g, () => '$$')] : undefined;
}

/** Undefined for a command that the form could not write back with the same meaning. It is then not offered. */
function scriptOf({ command = [], args = [] }: Container): string | undefined {
  const script = command[2]?.replaceAll('$$', () => '$') ?? '';
  return args.length === 0 && JSON.stringify(commandOf(script) ?? []) === JSON.stringify(command) ? script : undefined;
}
