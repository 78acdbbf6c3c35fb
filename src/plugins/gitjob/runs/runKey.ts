import { z } from 'zod';
import type { RunKey } from '../../../engine/runs/runner.ts';
import { storedInt64 } from '../annotations.ts';

/** Names a run in terms that any replica can look up. With nothing after `generation`, it is that generation's first. */
export interface GitJobRunKey extends RunKey {
  namespace: string;
  generation: number;
  /** A later run of the generation, under kubegate's controller. */
  ordinal?: number | undefined;
  /** The uid of the run's Job, under another controller. */
  job?: string | undefined;
  /** The uid and creation time of the Job before it, for such a run that has no Job yet. */
  after?: [string, string] | undefined;
  /** The forceUpdateGeneration that Fleet is to pass on; `generation` is then the latest that can bring it. */
  force?: number | string | undefined;
  /** The digest of the parameters that the run must have had. It is in the id because annotations can be lost. */
  parameters?: string | undefined;
}

const FORMAT_VERSION = 1;
const count = z.number().int().nonnegative();
const encoded = z.tuple([
  z.literal(FORMAT_VERSION),
  z.string(),
  z.string(),
  z.string(),
  count,
  z
    .strictObject({
      ordinal: count.optional(),
      job: z.string().optional(),
      after: z.tuple([z.string(), z.string()]).optional(),
      force: storedInt64.optional(),
      parameters: z.string().optional(),
    })
    .optional(),
]);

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
