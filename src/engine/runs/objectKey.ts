import { z } from 'zod';
import { type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { RunKey } from './runner.ts';
import { writeDigestsSchema } from './writeDigests.ts';

export const runDetailsSchema = z.strictObject({
  /** The object's, just after the write. */
  generation: z.number().int().optional(),
  ...writeDigestsSchema.shape,
  /** What the kind's rollout rule chose to remember of the object as written. */
  remembered: z.string().optional(),
  /** The write did nothing but suspend the object. */
  suspends: z.literal(true).optional(),
  /** The wait's `for`. */
  goal: z.union([z.string(), z.array(z.string())]).optional(),
  /** The run is a deletion. */
  deletes: z.literal(true).optional(),
  /** The run is an action's, and this is its token. */
  token: z.string().optional(),
  /** The wait's `failOn`. */
  failOn: z.array(z.string()).optional(),
  /** The wait's `settle`, in seconds. Default: 0. */
  settle: z.number().nonnegative().optional(),
  /** The write has succeeded by being stored. */
  stored: z.literal(true).optional(),
  /** The object was suspended by admission, not by its author. */
  held: z.literal(true).optional(),
  /** The digest of the status that the write found, which proves nothing about it. Absent for an object as it stands. */
  status: z.string().optional(),
  /** When the write's deadline began, in seconds since 1970. Without it, that is when the wait does. */
  at: z.number().optional(),
  /** For a deletion, the digest of the cluster's identity. In any other cluster the object is absent too. */
  server: z.string().optional(),
  /** The action that started the run. With a token and no action, it was a trigger. */
  action: z.string().optional(),
});

export type RunDetails = z.infer<typeof runDetailsSchema>;

/** Names a run of a kind that keeps no history. Nothing is stored: the key holds all that a replica needs to judge it. */
export interface ObjectRunKey extends RunKey, RunDetails {
  /** As kubectl spells it: `deployments.apps`. */
  resource: string;
  /** Empty if the run waits for the object to be created. */
  uid: string;
}

export function keyOfRun(
  kind: ResourceRef,
  { metadata }: { metadata: Pick<KubeObject['metadata'], 'namespace' | 'name' | 'uid'> },
  runDetails: RunDetails,
): ObjectRunKey {
  const { namespace, name, uid = '' } = metadata;
  return { resource: resourceName(kind), namespace, name, uid, ...runDetails };
}

/** Version 1 is that of the ids that a kind's own Runner makes. */
const FORMAT_VERSION = 2;
const encoded = z.tuple([z.literal(FORMAT_VERSION), z.string(), z.string(), z.string(), z.string(), runDetailsSchema]);

export function encodeObjectKey({ resource, namespace = '', name, uid, ...rest }: ObjectRunKey): unknown {
  // Parsing puts the members in the schema's order, so that one run always has one id.
  return [FORMAT_VERSION, resource, namespace, name, uid, runDetailsSchema.parse(rest)];
}

export function decodeObjectKey(json: unknown): ObjectRunKey | undefined {
  const { data } = encoded.safeParse(json);
  if (!data) return undefined;
  const [, resource, namespace, name, uid, rest] = data;
  return { resource, namespace: namespace || undefined, name, uid, ...rest };
}
