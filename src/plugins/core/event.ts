import type { CoreV1Event } from '@kubernetes/client-node';
import type { Plugin } from '../../api/plugin.ts';
import { ignoring } from '../../base/errors.ts';
import { getObject } from '../../engine/reads/get.ts';
import type { Session } from '../../engine/session.ts';
import { EVENTS, type Wire } from '../../kube/builtins.ts';
import { type KubeObject, keyOf } from '../../kube/object.ts';
import type { Index } from '../../model/indexes.ts';
import { inDefaultSet, type KindDefinition, type ManyRelation } from '../../model/kind.ts';
import { text } from './tableColumns.ts';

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

export const EVENT: Plugin<Event> = {
  ...inDefaultSet(EVENTS),
  columns: [
    {
      name: 'lastSeen',
      type: 'DateTime',
      description: 'When it last happened, from whichever field its recorder fills.',
      value: (event) => event.series?.lastObservedTime ?? event.lastTimestamp ?? firstSeen(event),
    },
    { name: 'type', type: 'String', isProperty: true, value: ({ type }) => type },
    { name: 'reason', type: 'String', isProperty: true, value: ({ reason }) => reason },
    text('object', "kubectl's OBJECT, such as pod/web.", ({ involvedObject: { kind = '', name } }) =>
      name ? `${kind.toLowerCase()}/${name}` : kind.toLowerCase(),
    ),
    text('subobject', "kubectl's SUBOBJECT, such as a container.", ({ involvedObject }) => involvedObject.fieldPath),
    text('sourceColumn', "kubectl's SOURCE: what recorded it, and where.", recorder),
    { name: 'message', type: 'String', isProperty: true, value: ({ message }) => message },
    { name: 'firstSeen', type: 'DateTime', description: 'When it first happened.', value: firstSeen },
    { name: 'count', type: 'Int64', isProperty: true, value: (event) => event.count },
  ],
  graphql: {
    typeDefs: /* GraphQL */ `
      extend type Event {
        "The object that it is about. Null if that is gone, has been made again, or is of a kind that is not served."
        subject: Resource
      }
    `,
    resolvers: {
      Event: { subject: (event: Event, _, { execution }) => subjectOf(execution.sessionOf(event), event) },
    },
  },
};

function firstSeen({ firstTimestamp, eventTime, metadata }: Event): string | undefined {
  return firstTimestamp ?? eventTime ?? metadata.creationTimestamp;
}

function recorder({ source, reportingComponent, reportingInstance }: Event): string {
  const component = source?.component || reportingComponent || '';
  const instance = source?.host || reportingInstance;
  return instance ? `${component}, ${instance}` : component;
}

/** The inverse of `events`: an object is the subject of exactly the Events that its `events` lists. */
async function subjectOf(session: Session, event: Event): Promise<KubeObject | undefined> {
  const { apiVersion = '', kind: kindName = '', namespace, name } = event.involvedObject;
  const kind = session.execution.model.kindOf({ apiVersion, kind: kindName });
  if (!kind || session.kinds.has(kind) === false || !name) return undefined;
  // Whoever records an Event can name anything, even what no object could be called.
  const subject = await getObject(session, kind, { namespace, name }).catch(ignoring('BAD_USER_INPUT'));
  if (!subject) return undefined;
  const [filedUnder] = bySubject({
    ...event,
    involvedObject: { ...event.involvedObject, namespace: subject.metadata.namespace },
  });
  return EVENTS_OF.values(subject).some((value) => value === filedUnder) ? subject : undefined;
}
