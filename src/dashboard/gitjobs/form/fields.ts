import {
  type Check,
  checkImage,
  checkName,
  checkNamespace,
  checkReference,
  checkRepository,
  checkRevision,
} from './checks.ts';

export interface Field {
  label: string;
  /** Where its value goes in the manifest, which is also how an error's `causes` name it. */
  path: string;
  example: string;
  check?: Check;
  optional?: boolean;
  multiline?: boolean;
}

export const CONTAINER = 'spec.jobSpec.template.spec.containers[0]';

const TABLE = {
  cluster: { label: 'Cluster', path: 'cluster', example: '' },
  namespace: { label: 'Namespace', path: 'metadata.namespace', example: 'ci', check: checkNamespace },
  name: { label: 'Name', path: 'metadata.name', example: 'site', check: checkName },
  repo: { label: 'Repository', path: 'spec.git.repo', example: 'https://git.example/site.git', check: checkRepository },
  branch: { label: 'Branch', path: 'spec.git.branch', example: 'main', check: checkReference, optional: true },
  revision: {
    label: 'Revision',
    path: 'spec.git.revision',
    example: 'a tag or a commit',
    check: checkRevision,
    optional: true,
  },
  secret: {
    label: 'Git Secret',
    path: 'spec.git.clientSecretName',
    example: 'git-auth',
    check: checkName,
    optional: true,
  },
  image: { label: 'Image', path: `${CONTAINER}.image`, example: 'alpine:3.22', check: checkImage },
  script: { label: 'Shell script', path: `${CONTAINER}.command`, example: 'make', optional: true, multiline: true },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof TABLE;

export const FIELDS: Record<FieldName, Field> = TABLE;

/** A text for some of the fields: their values, or their errors. */
export type Texts = Partial<Record<FieldName, string>>;

export function entriesOf(texts: Texts): [FieldName, string][] {
  return Object.entries(texts) as [FieldName, string][];
}

/** The errors of these values, which are trimmed. One that is as it was is not written, and so is not checked. */
export function errorsOf(values: Texts, initial: Texts = {}): Texts {
  const errors: Texts = {};
  for (const [name, value] of entriesOf(values)) {
    const { optional, check } = FIELDS[name];
    const error = value ? value !== initial[name]?.trim() && check?.(value) : !optional && 'This is required.';
    if (error) errors[name] = error;
  }
  if (values.branch && values.revision) errors.revision ??= 'Give a branch to follow or a fixed revision, not both.';
  return errors;
}
