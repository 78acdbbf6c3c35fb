/**
 * What a write left in an object, in a form short enough for a run's id: a digest of each top-level field of `spec`
 * that it set or removed. When one of them differs later, somebody else has written over it, and the run is superseded.
 */
import { z } from 'zod';
import { equalJson } from '../../encoding/json.ts';
import { isJsonObject, type JsonObject, type KubeObject, own, without } from '../../kube/object.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import type { Write } from '../writes/plan.ts';
import { digestOf, digestOfMeaning } from './digest.ts';

export const writeDigestsSchema = z.strictObject({
  /** Each field's name and digest. */
  fields: z
    .array(z.tuple([z.string(), z.string()]))
    .max(100)
    .optional(),
  /** The digest of all fields but the controlled ones, where there are too many to name. */
  all: z.string().optional(),
  /** True if the object has no `spec`, so that the fields are its own, such as a ConfigMap's `data`. */
  bare: z.literal(true).optional(),
  /** A Secret's resourceVersion. Ids end up in logs, where a digest would let a reader test guesses at a password. */
  version: z.string().optional(),
  /** True if the write wanted replicas. Others may change their number, but at zero nothing would prove the write. */
  replicated: z.literal(true).optional(),
});

export type WriteDigests = z.infer<typeof writeDigestsSchema>;

const REPLICAS = 'replicas';
const NOT_CONTENT = ['apiVersion', 'kind', 'metadata', 'status'];
/** Keeps an id within what proxies take for a URL. */
const MAX_CHARACTERS = 600;

export interface WrittenFields {
  /** Those that the request named, and those that it changed in any other way, as by leaving one out of an apply. */
  set: string[];
  changed: string[];
}

export function writtenFields(kind: Kind, write: Write): WrittenFields {
  const { object, before, paths } = write;
  const bare = isBare(write);
  const [now, earlier] = [contentOf(object, bare), before ? contentOf(before, bare) : {}];
  const all = [...new Set([...Object.keys(now), ...Object.keys(earlier)])];
  const named = paths.flatMap((path) => {
    const [field] = bare ? path : path.slice(1);
    if (!bare && path.length > 0 && path[0] !== 'spec') return [];
    return field === undefined ? all : bare && NOT_CONTENT.includes(field) ? [] : [field];
  });
  // A controller can change one of its fields between the read of `before` and the write.
  const ours = before ? all.filter((field) => named.includes(field) || !controlledFields(kind).includes(field)) : named;
  const changed = ours.filter((field) => !equalJson(own(now, field), own(earlier, field)));
  return { set: [...new Set([...named, ...changed])].sort(), changed };
}

export function digestsOf(kind: Kind, write: Write): WriteDigests {
  const { object, before } = write;
  if (object.apiVersion === 'v1' && object.kind === 'Secret') return { version: object.metadata.resourceVersion };
  const { set, changed } = writtenFields(kind, write);
  const controlled = controlledFields(kind);
  const isControlled = (field: string): boolean => controlled.includes(field);
  const onlyControlled = before !== undefined && (changed.length > 0 ? changed : set).every(isControlled);
  const watched = set.filter((field) => onlyControlled || !isControlled(field));
  if (watched.length === 0) return {};

  const bare = isBare(write) || undefined;
  const content = contentOf(object, bare);
  const replicated = Number(content[REPLICAS]) > 0 || undefined;
  const digest = (value: unknown, field?: string): string =>
    kind.source?.builtIn || field === REPLICAS ? digestOf(value) : digestOfMeaning(value);
  const digests = (names: string[]): [string, string][] =>
    names.map((name) => [name, digest(own(content, name), name)]);
  const fields = digests(watched);
  if (Buffer.byteLength(JSON.stringify(fields)) <= MAX_CHARACTERS) return { fields, bare, replicated };
  return { all: digest(without(content, controlled)), fields: digests(watched.filter(isControlled)), bare, replicated };
}

/** What somebody has changed since, for a message. Undefined if the write still stands. */
export function overwritten(kind: Kind, digests: WriteDigests, object: KubeObject): string | undefined {
  const { fields = [], all, bare, version, replicated } = digests;
  if (version !== undefined && version !== object.metadata.resourceVersion) return 'it';
  const content = contentOf(object, bare);
  const differs = (value: unknown, expected: string): boolean =>
    digestOf(value) !== expected && (kind.source?.builtIn === true || digestOfMeaning(value) !== expected);
  const [field] = fields.find(([name, expected]) => differs(own(content, name), expected)) ?? [];
  if (field !== undefined) return bare ? field : `spec.${field}`;
  if (all !== undefined && differs(without(content, controlledFields(kind)), all))
    return bare ? 'its content' : 'its spec';
  return replicated && content[REPLICAS] === 0
    ? 'spec.replicas to 0, so no pod can show that this one works'
    : undefined;
}

/** Controllers such as autoscalers change these at any time, so they count only for a write that changed nothing else. */
function controlledFields(kind: Kind): string[] {
  return [REPLICAS, ...(ruleOf(kind, 'rollout')?.controlledFields ?? [])];
}

function isBare({ object, before }: Write): boolean {
  return !isJsonObject(own(object, 'spec') ?? own(before, 'spec'));
}

function contentOf(object: KubeObject, bare: boolean | undefined): JsonObject {
  if (bare) return without({ ...object }, NOT_CONTENT);
  const spec = own(object, 'spec');
  return isJsonObject(spec) ? spec : {};
}
