import { StringDecoder } from 'node:string_decoder';
import { textStream } from '../../api/graphql/textStream.ts';
import type { Plugin, Resolvers } from '../../api/plugin.ts';
import { Parameters } from '../../api/rest/parameters.ts';
import { keyIn, kindOf, type RestRequest, type RestResponse, sessionOf } from '../../api/rest/request.ts';
import { IN_NAMESPACE } from '../../api/rest/routes.ts';
import { GateError, ignoring } from '../../base/errors.ts';
import type { Execution } from '../../engine/execution.ts';
import { getObject } from '../../engine/reads/get.ts';
import { type LogOptions, openLogs, readLogs, type StreamedLogOptions } from '../../engine/reads/logs.ts';
import type { Session } from '../../engine/session.ts';
import { PODS, type Pod } from '../../kube/builtins.ts';
import { type ObjectKey, resourceName } from '../../kube/object.ts';
import { containerStatuses } from '../../kube/status.ts';
import { defaultContainer } from './pod.ts';

const LOG_ARGUMENTS = /* GraphQL */ `
  "Default: the one that kubectl shows. With previous, if that one has never restarted, the first that has."
  container: String
  "Only so many lines from the end."
  tailLines: Int
  "Only the lines of the last so many seconds."
  sinceSeconds: Int
  "The log from before the container's last restart."
  previous: Boolean
  "Start each line with its time."
  timestamps: Boolean
`;

const typeDefs = /* GraphQL */ `
  extend type Pod {
    "As kubectl logs. Of a log over --max-log-bytes, the end is kept."
    logs(${LOG_ARGUMENTS}): String
  }

  extend type Subscription {
    "As kubectl logs -f. Each message has only the text that is new, and it ends when the container does."
    followPodLogs(namespace: String!, name: String!, cluster: String, ${LOG_ARGUMENTS}): String
  }
`;

const ofPod: Resolvers<Pod> = {
  logs: (pod, options: LogOptions, { execution }) =>
    readLogs(execution.sessionOf(pod), pod.metadata, { ...options, container: containerOf(pod, options) }),
};

export const POD_LOGS: Plugin<Pod> = {
  ...PODS,
  graphql: { typeDefs, resolvers: { Pod: ofPod, Subscription: { followPodLogs: textStream(followPodLogs) } } },
  rest: { routes: [['GET', `${IN_NAMESPACE}/:name/logs`, logsRoute]], paths: () => ({}) },
};

async function logsRoute(request: RestRequest): Promise<RestResponse> {
  const kind = kindOf(request);
  if (resourceName(kind) !== resourceName(PODS))
    throw new GateError('NOT_FOUND', `Only pods have logs of their own, and ${kind.resource} do not.`);
  const names = ['container', 'tailLines', 'sinceSeconds', 'previous', 'timestamps', 'follow', 'cluster'];
  const parameters = new Parameters(request.query, names);
  const text = await openPodLog(sessionOf(request), keyIn(kind, request), {
    container: parameters.text('container'),
    tailLines: parameters.wholeNumber('tailLines'),
    sinceSeconds: parameters.wholeNumber('sinceSeconds'),
    previous: parameters.boolean('previous'),
    timestamps: parameters.boolean('timestamps'),
    follow: parameters.boolean('follow'),
  });
  return { text };
}

async function* followPodLogs(
  execution: Execution,
  { cluster, namespace, name, ...options }: ObjectKey & LogOptions & { cluster?: string | null },
): AsyncGenerator<string> {
  // A chunk can end inside a character, whose first bytes the decoder keeps for the next.
  const decoder = new StringDecoder();
  for await (const chunk of await openPodLog(
    execution.session(cluster),
    { namespace, name },
    { ...options, follow: true },
  )) {
    const text = decoder.write(chunk);
    if (text) yield text;
  }
}

/** A caller who may read logs but not pods gets the API server's choice, which refuses a pod of several containers. */
async function openPodLog(
  session: Session,
  key: ObjectKey,
  options: StreamedLogOptions,
): Promise<AsyncIterable<Buffer>> {
  const pods = session.execution.model.get(PODS);
  const pod = options.container
    ? undefined
    : await getObject<Pod>(session, pods, key, true).catch(ignoring('FORBIDDEN'));
  const container = pod ? containerOf(pod, options) : options.container;
  return openLogs(session, key, { ...options, container, endsWithToken: true });
}

/** With `previous`, a client can ask for the log of whichever container crashed without first looking for its name. */
function containerOf(pod: Pod, { container, previous }: LogOptions): string | undefined {
  if (container) return container;
  const usual = defaultContainer(pod);
  const restarted = previous ? containerStatuses(pod).filter(({ lastState }) => lastState?.terminated) : [];
  return (restarted.find(({ name }) => name === usual) ?? restarted[0])?.name ?? usual;
}
