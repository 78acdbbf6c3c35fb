import { z } from 'zod';
import type { RunKey } from '../../../engine/runs/runner.ts';
import { storedInt64 } from '../annotations.ts';

const count = z.number().int().nonnegative();
const details = z.strictObject({
  /** A later run of the generation, under kubegate's controller. */
  ordinal: count.optional(),
  /** The uid of the run's Job, under another controller. */
  job: z.string().optional(),
  /** The uid and creation time of the Job before it, for such a run that has no Job yet. */
  after: z.tuple([z.string(), z.string()]).optional(),
  /** The forceUpdateGeneration that Fleet is to pass on; `generation` is then the latest that can bring it. */
  force: storedInt64.optional(),
  /** The digest of the parameters that the run must have had. It is in the id because annotations can be lost. */
  parameters: z.string().optional(),
});

/** Names a run in terms that any replica can look up. With no details, it is that generation's first. */
export interface GitJobRunKey extends RunKey, z.infer<typeof details> {
  namespace: string;
  generation: number;
}

const FORMAT_VERSION = 1;
const encoded = z.tuple([z.literal(FORMAT_VERSION), z.string(), z.string(), z.string(), count, details.optional()]);

export function encodeRunKey(key: GitJobRunKey): unknown {
  const { namespace, name, uid, generation, ordinal, job, after, force, parameters } = key;
  const detail = { ordinal: ordinal || undefined, job, after, force, parameters };
  const hasDetail = Object.values(detail).some((value) => value !== undefined);
  return [FORMAT_VERSION, namespace, name, uid, generation, ...(hasDetail ? [detail] : [])];
}

export function decodeRunKey(json: unknown): GitJobRunKey | undefined {
  const { data } = encoded.safeParse(json);
  if (!data) return undefined;
  const [, namespace, name, uid, generation, detail] = data;
  return { namespace, name, uid, generation, ...detail };
}
