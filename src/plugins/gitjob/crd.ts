import { resourceName } from '../../kube/object.ts';
import { BASELINE } from '../../model/baseline.ts';
import type { CrdSpec } from '../../model/crd.ts';
import { INT_OR_STRING, type JsonSchema, QUANTITY, referenceOf, valuesOf } from '../../model/jsonSchema.ts';
import { overlay } from '../../model/overlay.ts';
import { GITJOBS } from './types.ts';

const text = (description?: string): JsonSchema => ({ type: 'string', description });
const integer = (description: string): JsonSchema => ({ type: 'integer', format: 'int64', description });
const object = (properties: Record<string, JsonSchema>, description?: string): JsonSchema => ({
  type: 'object',
  description,
  properties,
});

const git = object(
  {
    repo: text('The URL of the repository: HTTP, HTTPS or SSH.'),
    branch: text("The branch to follow. With neither branch nor revision, the remote's default."),
    revision: text('A commit or tag to run instead of following a branch.'),
    provider: text("How new commits are found. Early versions of Rancher's controller poll only for `polling`."),
    onTag: text('A semver range: the highest tag in it runs, in place of a branch.'),
    clientSecretName: text('A basic-auth or ssh-auth Secret in the same namespace.'),
    secret: text("The webhook secret of Rancher's earliest controller."),
    caBundle: text("PEM certificates that sign the Git server's, in base64."),
    insecureSkipTLSVerify: { type: 'boolean', description: 'Accept any certificate from the Git server.' },
  },
  'Where the source comes from.',
);

const condition = object({
  type: text(),
  status: text(),
  reason: text(),
  message: text(),
  lastUpdateTime: { type: 'string', format: 'date-time' },
  lastTransitionTime: { type: 'string', format: 'date-time' },
});

const status = object({
  commit: text('The latest commit found.'),
  lastExecutedCommit: text('The commit of the latest run that succeeded.'),
  lastSyncedTime: { type: 'string', format: 'date-time', description: 'When the repository was last polled.' },
  jobStatus: text(
    'InProgress, Current (running or succeeded), Failed or Terminating. It can be left from an earlier run.',
  ),
  observedGeneration: integer('The generation that the controller last acted on.'),
  updateGeneration: integer('The forceUpdateGeneration that the controller last acted on.'),
  event: text('The webhook event that brought the commit.'),
  hookId: text("The id of the webhook that Rancher's controller registered."),
  secretToken: text('The token of that webhook.'),
  conditions: { type: 'array', items: condition },
});

/** A GitJob's schema. Its `jobSpec` refers to the Job's own definition, so the two share their GraphQL types. */
export const GITJOB_SCHEMA: JsonSchema = object(
  {
    spec: object({
      git,
      jobSpec: { $ref: 'io.k8s.api.batch.v1.JobSpec' },
      syncInterval: integer('Seconds between polls; 0 means 15.'),
      forceUpdateGeneration: integer('Changing this starts a run.'),
    }),
    status,
  },
  'Runs a Job for each new commit of a Git repository.',
);

/** Kubernetes has dropped this field, but the v1beta1 CRD has it, and ours must accept all that one did. */
export const LEGACY_FIELDS: JsonSchema = object({
  spec: object({ jobSpec: object({ template: object({ metadata: object({ clusterName: text() }) }) }) }),
});

/** The CRD that `kubegate controller --install-crd` installs. */
export function gitJobCrd(): { apiVersion: string; kind: string; metadata: { name: string }; spec: CrdSpec } {
  const schema = inline(GITJOB_SCHEMA);
  overlay({ schema, definitions: {} }, { schema: inline(LEGACY_FIELDS), definitions: {} });
  const column = (name: string, jsonPath: string, type = 'string') => ({ name, jsonPath, type });
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: resourceName(GITJOBS) },
    spec: {
      group: GITJOBS.group,
      names: { kind: GITJOBS.kind, plural: GITJOBS.plural, singular: 'gitjob' },
      scope: 'Namespaced',
      versions: [
        {
          name: GITJOBS.version,
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: { openAPIV3Schema: schema },
          additionalPrinterColumns: [
            column('REPO', '.spec.git.repo'),
            column('BRANCH', '.spec.git.branch'),
            column('COMMIT', '.status.commit'),
            column('JOBSTATUS', '.status.jobStatus'),
            column('Age', '.metadata.creationTimestamp', 'date'),
          ],
        },
      ],
    },
  };
}

/** A CRD may hold no references. */
function inline(schema: JsonSchema): JsonSchema {
  const name = referenceOf(schema);
  if (name === QUANTITY || name === INT_OR_STRING) return { 'x-kubernetes-int-or-string': true };
  if (name !== undefined) return inline(BASELINE.definitions[name] ?? {});
  const { type, format, description, properties, items } = schema;
  const values = valuesOf(schema);
  if (type === 'object' && !properties && !values) return { type, 'x-kubernetes-preserve-unknown-fields': true };
  return {
    type,
    // Rancher's CRDs take any text as a time, and its controller writes empty ones.
    format: format === 'date-time' ? undefined : format,
    description,
    items: items && inline(items),
    additionalProperties: values && inline(values),
    properties: properties && Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, inline(each)])),
  };
}
