import { z } from 'zod';
import { GateError, quote } from '../../../errors.ts';

/** Names a run in terms that any replica can look up. With nothing after `generation`, it is that generation's first. */
export interface RunKey {
  /** Undefined on a gateway that serves one cluster, and in ids from there, which then mean the request's home. */
  cluster?: string | undefined;
  namespace: string;
  name: string;
  /** The GitJob's. */
  uid: string;
  generation: number;
  /** A later run of the generation, under our controller. */
  ordinal?: number | undefined;
  /** The uid of the run's Job, under another controller. */
  job?: string | undefined;
  /** The uid and creation time of the Job before it, for such a run that has no Job yet. */
  after?: [string, string] | undefined;
  /** The forceUpdateGeneration that Fleet is to pass on; `generation` is then the latest that can bring it. */
  force?: number | undefined;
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
      cluster: z.string().optional(),
      ordinal: count.optional(),
      job: z.string().optional(),
      after: z.tuple([z.string(), z.string()]).optional(),
      force: z.number().int().optional(),
    })
    .optional(),
]);

export function encodeRunId({ namespace, name, uid, generation, ordinal, job, after, force, cluster }: RunKey): string {
  const detail =
    ordinal || job || after || force !== undefined || cluster
      ? [{ ordinal: ordinal || undefined, job, after, force, cluster }]
      : [];
  return Buffer.from(JSON.stringify([FORMAT_VERSION, namespace, name, uid, generation, ...detail])).toString(
    'base64url',
  );
}

export function decodeRunId(id: string): RunKey {
  try {
    const [, namespace, name, uid, generation, detail] = encoded.parse(
      JSON.parse(Buffer.from(id, 'base64url').toString()),
    );
    return { namespace, name, uid, generation, ...detail };
  } catch {
    throw new GateError('NOT_FOUND', `${quote(id)} is not the id of a run.`);
  }
}
