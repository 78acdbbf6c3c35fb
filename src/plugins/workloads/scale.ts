/**
 * The action `scale`, for each kind with that subresource.
 *
 * A role may allow the subresource and nothing else, so the object is not read for the write. For such a caller's wait
 * it is read with the gateway's own rights, and the caller is told the phase and no more.
 */
import type { Plugin } from '../../api/plugin.ts';
import { forbidden } from '../../cluster/access/check.ts';
import type { Target } from '../../cluster/connection/paths.ts';
import { AS_ACTION } from '../../engine/actions/declared.ts';
import type { Procedure } from '../../engine/actions/procedure.ts';
import { type Judge, judgeWrite } from '../../engine/runs/judge.ts';
import { ObjectFollower, toObjectRun } from '../../engine/runs/objectFollower.ts';
import { keyOfRun } from '../../engine/runs/objectKey.ts';
import { authorizeReads } from '../../engine/runs/relatedReads.ts';
import { withDefaults } from '../../engine/runs/terms.ts';
import type { Session } from '../../engine/session.ts';
import { type KubeObject, valueAt } from '../../kube/object.ts';
import { observedGenerationOf, summaryConditionOf } from '../../model/health.ts';
import { type Kind, ruleOf } from '../../model/kind.ts';
import { healthOf } from '../../model/kindHealth.ts';
import type { Verdict } from '../../model/runRules.ts';

/** The run's token is the size that was asked for. */
const SCALE: Procedure<{ replicas: number }> = {
  description: 'Sets its size, as `kubectl scale` does.',
  arguments: { replicas: { type: 'Int', required: true, min: 0 } },
  async admit(session, kind, target) {
    if (!(await session.access.may('get', kind, target))) await readForScaler(session, kind, target);
    await authorizeReads(session, ruleOf(kind, 'rollout')?.reads, target.namespace, undefined);
  },
  async start(session, kind, { namespace, name, action, args: { replicas }, writer }) {
    const { object: scale } = await writer.send({
      method: 'PATCH',
      ref: session.kinds.local(kind),
      target: { namespace, name },
      subresource: 'scale',
      body: { spec: { replicas } },
      query: AS_ACTION,
    });
    const details = { action, token: String(replicas), at: Math.ceil(Date.now() / 1000), ...withDefaults({}) };
    return { run: toObjectRun(keyOfRun(kind, scale, details), { phase: 'PENDING' }), current: true };
  },
  follower(kind, { resource, namespace, name, uid, action, token, at, settle }) {
    // A caller can write any id. With a `failOn` or a digest in it, the phase would tell of an object that they may not read.
    const key = { resource, namespace, name, uid, action, token, at, settle };
    const follower = new ObjectFollower(kind, key, judgeSize);
    return {
      concerns: (object) => follower.concerns(object),
      async look(session, moment) {
        if (session.execution.streaming || (await session.access.may('get', kind, key)))
          return follower.look(session, moment);
        const object = await readForScaler(session, kind, key);
        const isSame = object?.metadata.uid === key.uid;
        const { phase }: Verdict = isSame ? await follower.judge(session, object, 'usual') : { phase: 'SUPERSEDED' };
        const message = phase === 'SUCCEEDED' ? undefined : `To be told why, you need get on ${kind.resource}.`;
        return toObjectRun(key, { phase, message });
      },
    };
  },
};

export const SCALABLE: Plugin = { appliesTo: ({ hasScale }) => hasScale, procedures: { scale: SCALE } };

/** Throws unless the caller may get or patch the object's scale, and the gateway may get the object. */
async function readForScaler(session: Session, served: Kind, target: Target): Promise<KubeObject | undefined> {
  const kind = session.kinds.local(served);
  const { namespace, name = '' } = target;
  const check = {
    group: kind.group,
    version: kind.version,
    resource: kind.plural,
    subresource: 'scale',
    namespace,
    name,
  };
  const mayScale =
    (await session.access.can({ verb: 'patch', ...check })) || (await session.access.can({ verb: 'get', ...check }));
  const found = mayScale && (await session.reader.asGateway.live({ kind, verb: 'get', namespace, name }));
  if (!found) throw forbidden('get', kind, namespace, name);
  return found.get({ namespace, name });
}

/** A Scale has no generation. The follower sees no version from before the write, so each one's own generation serves. */
const judgeSize: Judge = async (kind, key, object, reads) => {
  const { specReplicasPath = '.spec.replicas', statusReplicasPath = '.status.replicas' } = kind.source?.scale ?? {};
  const countAt = (path: string): number => Number(valueAt(object, path.split('.').slice(1)) ?? 0);
  const [wanted, size, count] = [Number(key.token), countAt(specReplicasPath), countAt(statusReplicasPath)];
  if (size !== wanted) return { phase: 'SUPERSEDED', message: `A later write has changed its size to ${size}.` };
  const short: Verdict = {
    phase: 'RUNNING',
    message: `Its status counts ${count} replicas, and ${wanted} are wanted.`,
  };

  if (ruleOf(kind, 'rollout') ?? observedGenerationOf(object) ?? summaryConditionOf(object)?.observedGeneration) {
    const verdict = await judgeWrite(kind, { ...key, generation: object.metadata.generation }, object, reads);
    return verdict.phase === 'SUCCEEDED' && count !== wanted ? { ...verdict, ...short } : verdict;
  }
  // Where the status names no generation, its count is the proof that it is about this write.
  if (count !== wanted) return short;
  const { health, message } = healthOf(kind, object);
  return { phase: health === 'READY' ? 'SUCCEEDED' : health === 'FAILED' ? 'FAILED' : 'RUNNING', message };
};
