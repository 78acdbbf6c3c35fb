/** Judges a dry run's result. Even with strict validation, the API server drops some fields in silence. */

import { type Cause, invalidManifest } from '../../base/errors.ts';
import type { Work } from '../../base/scheduler.ts';
import { isJsonObject, type JsonObject, type KubeObject, pathText, valueAt } from '../../kube/object.ts';
import { BASELINE } from '../../model/baseline.ts';
import {
  type Definitions,
  dereference,
  type JsonSchema,
  propertyOf,
  referenceOf,
  valuesOf,
} from '../../model/jsonSchema.ts';
import type { KindSource, LocalKind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import type { Writer } from './door.ts';
import { droppedPaths, isEmpty, type Path } from './dropped.ts';
import { type Plan, readStored } from './plan.ts';

/** What a request says. */
export interface Content {
  /** In the form of a manifest or a merge patch. */
  written: JsonObject;
  /** The parts of that whose values should all be in the result. Default: the whole. */
  expected?: readonly JsonObject[];
}

const MAX_WARNINGS = 20;

/**
 * Refuses a result that a definition objects to, or that lacks a value which this cluster cannot store. A value that it
 * could store and has removed, by its own tidying or by an admission policy, is a warning.
 */
export async function checkPlanned(
  session: Session,
  writer: Writer,
  kind: LocalKind,
  { planned, isNew }: Pick<Plan, 'planned' | 'isNew'>,
  { written, expected = [written] }: Content,
): Promise<void> {
  const stored = async (): Promise<KubeObject | undefined> =>
    isNew ? undefined : readStored(session, kind, planned.metadata);
  const checked = await Promise.all(kind.definitions.map(({ check }) => check?.(planned, written, stored) ?? []));
  const { lost, tidied } = await session.execution.account.run(sortDropped(kind, expected, planned));
  const causes: Cause[] = [
    ...lost.map((field) => ({ field, message: 'would be dropped by this cluster' })),
    ...checked.flat(),
  ];
  if (causes.length > 0) throw invalidManifest(causes);
  for (const field of tidied.slice(0, MAX_WARNINGS))
    writer.warnings.add(`${field}: is not stored, because the API server or an admission policy removes it`);
}

function* sortDropped(
  { source }: LocalKind,
  expected: readonly JsonObject[],
  planned: KubeObject,
): Work<Record<'lost' | 'tidied', string[]>> {
  const [lost, tidied]: [string[], string[]] = [[], []];
  for (const part of expected) {
    for (const path of droppedPaths(part, planned))
      (canStore(source, path, valueAt(part, path)) ? tidied : lost).push(pathText(path));
    yield;
  }
  return { lost, tidied };
}

/** False wherever the schema cannot tell. */
function canStore(source: KindSource | undefined, path: Path, value: unknown): boolean {
  if (path[0] === 'metadata') return true;
  if (!source?.document) return false;
  const { definitions } = source.document;
  let used: JsonSchema | undefined = source.document.schema;
  for (const step of path.slice(0, -1)) used = used && schemaBelow(used, step, definitions);
  const step = path.at(-1) ?? '';
  if (!used || !schemaBelow(used, step, definitions)) return false;
  return !source.builtIn || !holdsGated(used, step, value, definitions);
}

const ANYTHING: JsonSchema = { 'x-kubernetes-preserve-unknown-fields': true };

function schemaBelow(used: JsonSchema, step: string | number, definitions: Definitions): JsonSchema | undefined {
  const schema = dereference(used, definitions);
  const declared = typeof step === 'number' ? schema.items : (propertyOf(schema, step) ?? valuesOf(schema));
  return declared ?? (schema['x-kubernetes-preserve-unknown-fields'] ? ANYTHING : undefined);
}

/** No API says which fields are behind a feature gate, but their descriptions nearly always do. */
const SPEAKS_OF_GATE = /feature[ -]?(gate|flag)|\b(alpha|beta)\b/i;

/** Those whose descriptions do not, in some release since 1.20. Most of dynamic resource allocation's do not. */
const QUIETLY_GATED = new RegExp(
  `^io\\.k8s\\.api\\.resource\\.|\\.(${[
    'Container\\.(restartPolicy|restartPolicyRules|resizePolicy)',
    'CSIDriverSpec\\.\\w+',
    'HPAScalingRules\\.tolerance',
    'LeaseSpec\\.preferredHolder',
    'Lifecycle\\.stopSignal',
    'LifecycleHandler\\.sleep',
    'PodSpec\\.hostnameOverride',
    'Volume\\.image',
    'VolumeProjection\\.podCertificate',
    '\\w+\\.(appArmorProfile|procMount|recursiveReadOnly|seLinuxChangePolicy|trafficDistribution|volumeAttributesClassName)',
  ].join('|')})$`,
);

/** Whether this member of a built-in type, or one that the value sets below it, may be behind a feature gate. */
function holdsGated(parent: JsonSchema, step: string | number, value: unknown, definitions: Definitions): boolean {
  const used = schemaBelow(parent, step, definitions);
  if (!used || isEmpty(value)) return false;
  const type = referenceOf(parent);
  if (type !== undefined && typeof step === 'string') {
    const known = BASELINE.definitions[type];
    const isNewerThanUs = known !== undefined && propertyOf(known, step) === undefined;
    if (isNewerThanUs || QUIETLY_GATED.test(`${type}.${step}`) || SPEAKS_OF_GATE.test(used.description ?? ''))
      return true;
  }
  const members = Array.isArray(value) ? [...value.entries()] : isJsonObject(value) ? Object.entries(value) : [];
  return members.some(([key, each]) => holdsGated(used, key, each, definitions));
}
