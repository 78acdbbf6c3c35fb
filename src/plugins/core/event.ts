import type { CoreV1Event } from '@kubernetes/client-node';
import { EVENTS, type Wire } from '../../builtins.ts';
import type { Index } from '../../model/indexes.ts';
import { inDefaultSet, type KindDefinition, type ManyRelation } from '../../model/kind.ts';
import { type KubeObject, keyOf } from '../../object.ts';

type Event = KubeObject & Omit<Wire<CoreV1Event>, 'metadata'>;

/** The kubelet gives a Node's name in the place of its uid, and some recorders give none. */
const bySubject: Index<Event> = ({ involvedObject: { uid, kind, namespace, name = '' } }) => [
  uid && uid !== name ? uid : `${kind} ${keyOf({ namespace, name })}`,
];

export const EVENTS_OF: ManyRelation = {
  name: 'events',
  description: 'The Events about this object.',
  target: EVENTS,
  index: bySubject,
  values({ kind, metadata }) {
    // The kubelet knows a static pod by a uid of its own.
    const staticUid = kind === 'Pod' ? metadata.annotations?.['kubernetes.io/config.mirror'] : undefined;
    return [...new Set([metadata.uid, staticUid ?? metadata.uid, `${kind} ${keyOf(metadata)}`])];
  },
};

export const EVENTS_OF_EVERY_KIND: KindDefinition = { appliesTo: () => true, many: [EVENTS_OF] };

export const EVENT: KindDefinition<Event> = {
  ...inDefaultSet(EVENTS),
  columns: [
    {
      name: 'lastSeen',
      type: 'DateTime',
      description: 'When it last happened, from whichever field its recorder fills.',
      value: (event) =>
        event.series?.lastObservedTime ?? event.lastTimestamp ?? event.eventTime ?? event.metadata.creationTimestamp,
    },
  ],
};
