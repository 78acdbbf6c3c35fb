/**
 * What a write left in an object, in a form short enough for a run's id: a digest of each top-level field of `spec`
 * that it set or removed. When one of them differs later, somebody else has written over it, and the run is superseded.
 */
import { hash } from 'node:crypto';
import { z } from 'zod';
import { equalJson, stringifyJson } from '../../encoding/json.ts';
import { isJsonObject, type JsonObject, type KubeObject, own, without } from '../../kube/object.ts';
import type { Write } from './runner.ts';

export const footprintSchema = z.strictObject({
  /** Each field's name and digest. */
  fields: z
    .array(z.tuple([z.string(), z.string()]))
    .max(100)
    .optional(),
  /** The digest of all fields but `replicas`, where there are too many to name. */
  all: z.string().optional(),
  /** True if the object has no `spec`, so that the fields are its own, such as a ConfigMap's `data`. */
  bare: z.literal(true).optional(),
  /** A Secret's resourceVersion. Ids end up in logs, where a digest would let a reader test guesses at a password. */
  version: z.string().optional(),
});

export type Footprint = z.infer<typeof footprintSchema>;

/** Autoscalers change it at any time, so it counts only for a write that changed nothing else. */
const REPLICAS = 'replicas';
const NOT_CONTENT = ['apiVersion', 'kind', 'metadata', 'status'];
const DIGEST_LENGTH = 8;
/** Keeps an id within what proxies take for a URL. */
const MAX_CHARACTERS = 600;

export interface WrittenFields {
  /** Those that the request named, and those that it changed in any other way, as by leaving one out of an apply. */
  set: string[];
  changed: string[];
}

export function writtenFields(write: Write): WrittenFields {
  const { object, before, paths } = write;
  const bare = isBare(write);
  const [now, earlier] = [contentOf(object, bare), before ? contentOf(before, bare) : {}];
  const all = [...new Set([...Object.keys(now), ...Object.keys(earlier)])];
  const named = paths.flatMap((path) => {
    const [field] = bare ? path : path.slice(1);
    if (!bare && path.length > 0 && path[0] !== 'spec') return [];
    return field === undefined ? all : bare && NOT_CONTENT.includes(field) ? [] : [field];
  });
  const changed = (before ? all : named).filter((field) => !equalJson(own(now, field), own(earlier, field)));
  return { set: [...new Set([...named, ...changed])].sort(), changed };
}

export function footprintOf(write: Write): Footprint {
  const { object } = write;
  if (object.apiVersion === 'v1' && object.kind === 'Secret') return { version: object.metadata.resourceVersion };
  const { set, changed } = writtenFields(write);
  const onlyScales = (changed.length > 0 ? changed : set).every((field) => field === REPLICAS);
  const watched = set.filter((field) => field !== REPLICAS || onlyScales);
  const bare = isBare(write) || undefined;
  const content = contentOf(object, bare);
  const digests = (names: string[]): [string, string][] => names.map((name) => [name, digest(own(content, name))]);
  if (watched.length === 0) return {};
  if (Buffer.byteLength(JSON.stringify(digests(watched))) <= MAX_CHARACTERS) return { fields: digests(watched), bare };
  return { all: digestOfAll(content), fields: digests(watched.filter((field) => field === REPLICAS)), bare };
}

/** What somebody has changed since, for a message. Undefined if the write still stands. */
export function overwritten({ fields = [], all, bare, version }: Footprint, object: KubeObject): string | undefined {
  if (version !== undefined && version !== object.metadata.resourceVersion) return 'it';
  const content = contentOf(object, bare);
  const [field] = fields.find(([name, expected]) => digest(own(content, name)) !== expected) ?? [];
  if (field !== undefined) return bare ? field : `spec.${field}`;
  return all !== undefined && all !== digestOfAll(content) ? (bare ? 'its content' : 'its spec') : undefined;
}

function isBare({ object, before }: Write): boolean {
  return !isJsonObject(own(object, 'spec') ?? own(before, 'spec'));
}

function contentOf(object: KubeObject, bare: boolean | undefined): JsonObject {
  if (bare) return without({ ...object }, NOT_CONTENT);
  const spec = own(object, 'spec');
  return isJsonObject(spec) ? spec : {};
}

function digestOfAll(content: JsonObject): string {
  return digest(without(content, [REPLICAS]));
}

/** Versions of a cached object share their unchanged parts, so a template is hashed once for all waits on it. */
const digests = new WeakMap<object, string>();

/** The API server writes an object's keys in one order, so equal values give equal text. */
function digest(value: unknown): string {
  const compute = (): string => hash('sha256', stringifyJson(value ?? null), 'base64url').slice(0, DIGEST_LENGTH);
  if (typeof value !== 'object' || value === null) return compute();
  const known = digests.get(value) ?? compute();
  digests.set(value, known);
  return known;
}
