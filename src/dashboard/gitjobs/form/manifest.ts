// Between a form's values and a GitJob.
import type { GitJobInput } from '../../generated/operations.ts';
import type { GitJobDetails } from '../types.ts';
import { CONTAINER, entriesOf, FIELDS, type Texts } from './fields.ts';

interface Operation {
  op: 'add' | 'remove' | 'test';
  path: string;
  value?: unknown;
}

/** What the form reads of the first container. It leaves the rest as it is. */
interface Container {
  name?: string;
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
    revision: gitJob.revision ?? '',
    secret: gitJob.spec?.git?.clientSecretName ?? '',
    ...(container && { image: container.image ?? '' }),
    ...(script !== undefined && { script }),
  };
}

/**
 * A JSON patch of only what was changed, so that it undoes nobody else's edit. A merge patch would replace the whole
 * list of containers, and guarding that with a resourceVersion would fail whenever the controller writes a status.
 */
export function patchOf(gitJob: GitJobDetails, changes: Texts): Operation[] {
  const patch: Operation[] = [];
  if (!gitJob.spec) patch.push({ op: 'add', path: '/spec', value: {} });
  if (!gitJob.spec?.git) patch.push({ op: 'add', path: '/spec/git', value: {} });
  if ('image' in changes || 'script' in changes) {
    // The first container must still be the one that the form showed.
    patch.push({ op: 'test', path: pointerTo(`${CONTAINER}.name`), value: containersOf(gitJob)[0]?.name });
  }
  for (const [name, text] of entriesOf(changes)) {
    const path = pointerTo(FIELDS[name].path);
    patch.push(text ? { op: 'add', path, value: name === 'script' ? commandOf(text) : text } : { op: 'remove', path });
  }
  return patch;
}

/** `a.b[0].c` as `/a/b/0/c`. */
function pointerTo(path: string): string {
  return `/${path.split(/[.[\]]+/).join('/')}`;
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
