/**
 * Stops the writes that a superseded request still has under way. That request reads the ledger before it writes, but
 * a write can be on its way while the ledger changes. Each names the version of the object that it is for, so giving
 * the object a new version makes the API server refuse it.
 */
import { ignoring } from '../../base/errors.ts';
import { MANAGERS } from '../writes/ownership.ts';
import { inParallel, readOne } from './live.ts';
import { despiteLostReplies } from './lostReplies.ts';
import { servedKind } from './members.ts';
import { memberId, PART_OF_LABEL } from './membership.ts';
import type { SetContext } from './steps.ts';

/** It is set and at once removed. A label raises no object's generation. */
const LABEL = 'kubegate.dev/fence';

/** Gives the ids of the objects that were contested. What was planned for them is out of date. */
export async function fence({ session, store, setId, revision }: SetContext): Promise<Set<string>> {
  const contested = store.ledger?.entries.filter(({ contested }) => contested) ?? [];
  await inParallel(contested, async (entry) => {
    const kind = servedKind(session, entry.resource);
    const target = { namespace: entry.namespace, name: entry.name };
    async function touch(): Promise<void> {
      if (!kind || (await readOne(session, entry))?.metadata.labels?.[PART_OF_LABEL] !== setId) return;
      await session.fork().write({ verb: 'patch', kind, ...target }, async (writer) => {
        const request = {
          method: 'PATCH',
          ref: session.kinds.local(kind),
          target,
          query: { fieldManager: MANAGERS.patch },
        } as const;
        for (const value of [`r${revision}r`, null])
          await writer.send({ ...request, body: { metadata: { labels: { [LABEL]: value } } } });
      });
    }
    await despiteLostReplies(touch).catch(ignoring('NOT_FOUND', 'FORBIDDEN', 'BAD_USER_INPUT'));
  });
  const ids = new Set(contested.map(memberId));
  const changes = new Map(
    [...ids].map((id) => [id, ({ contested: _, ...entry }: (typeof contested)[number]) => entry]),
  );
  if (ids.size > 0) await store.update(session, revision, changes);
  return ids;
}
