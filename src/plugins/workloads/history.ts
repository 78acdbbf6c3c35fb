/** What Deployments, StatefulSets and DaemonSets get for their revisions: a field, a route, and the action `undo`. */
import { GraphQLNonNull, GraphQLString } from 'graphql';
import { listOf, valueType } from '../../api/graphql/schema/listArguments.ts';
import { type Fields, objectType, type Registry } from '../../api/graphql/schema/registry.ts';
import type { Plugin } from '../../api/plugin.ts';
import { answer, operation } from '../../api/rest/openapi/operation.ts';
import { queryParameters } from '../../api/rest/openapi/parameters.ts';
import { arrayOf, INTEGER, record, TEXT, TEXT_OR_NULL } from '../../api/rest/openapi/schemas.ts';
import { Parameters } from '../../api/rest/parameters.ts';
import { keyIn, kindOf, type RestRequest, type RestResponse, sessionOf } from '../../api/rest/request.ts';
import { IN_NAMESPACE, type Route } from '../../api/rest/routes.ts';
import { GateError } from '../../base/errors.ts';
import { getExisting } from '../../engine/reads/get.ts';
import type { Session } from '../../engine/session.ts';
import { DAEMON_SETS, DEPLOYMENTS, STATEFUL_SETS } from '../../kube/builtins.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import { byOwner } from '../../model/indexes.ts';
import { type Revision, recordKindOf, revisionsOf, UNDO } from './revisions.ts';

const DESCRIPTION = 'Its revisions, oldest first, as `kubectl rollout history` lists them.';
const REVISION_SCHEMA = record({
  revision: INTEGER,
  createdAt: TEXT,
  images: arrayOf(TEXT),
  changeCause: TEXT_OR_NULL,
});

const KINDS = [DEPLOYMENTS, STATEFUL_SETS, DAEMON_SETS];
const ROUTE: Route = ['GET', `${IN_NAMESPACE}/:name/revisions`, revisionsRoute];

export const WORKLOAD_HISTORY: Plugin[] = KINDS.map(withHistory);

function withHistory(ref: ResourceRef): Plugin {
  const resource = resourceName(ref);
  const list = operation(`list${ref.kind}_Revisions`, queryParameters('cluster'), {
    200: answer(DESCRIPTION, record({ items: arrayOf(REVISION_SCHEMA) })),
  });
  return {
    group: ref.group,
    plural: ref.plural,
    actions: { undo: UNDO },
    fields: revisionsField,
    rest: {
      // One route serves all three, and may be registered only once.
      routes: ref === DEPLOYMENTS ? [ROUTE] : [],
      paths: () => ({ [`/v1/namespaces/{namespace}/${resource}/{name}/revisions`]: { get: list } }),
    },
  };
}

async function readRevisions(session: Session, workload: KubeObject): Promise<Revision[]> {
  const { namespace, uid } = workload.metadata;
  const records = await session.reader.viewOnTheWay(recordKindOf(workload), { namespace });
  return revisionsOf(
    workload,
    records.lookup(byOwner, uid).filter(({ metadata }) => metadata.namespace === namespace),
  );
}

function revisionsField(types: Registry): Fields<KubeObject> {
  const type = objectType<Revision>(types, 'WorkloadRevision', () => ({
    revision: { type: new GraphQLNonNull(valueType(types, 'Int64')) },
    createdAt: { type: valueType(types, 'DateTime'), description: 'When this template was first rolled out.' },
    images: { type: new GraphQLNonNull(listOf(GraphQLString)) },
    changeCause: { type: GraphQLString, description: 'The annotation kubernetes.io/change-cause.' },
  }));
  return {
    revisions: {
      type: listOf(type),
      description: DESCRIPTION,
      resolve: (workload, _, { execution }) => readRevisions(execution.sessionOf(workload), workload),
    },
  };
}

async function revisionsRoute(request: RestRequest): Promise<RestResponse> {
  const [kind, session] = [kindOf(request), sessionOf(request)];
  if (!KINDS.some((each) => resourceName(each) === resourceName(kind)))
    throw new GateError('NOT_FOUND', `Only ${KINDS.map(resourceName).join(', ')} have revisions.`);
  new Parameters(request.query, ['cluster']);
  const revisions = await readRevisions(session, await getExisting(session, kind, keyIn(kind, request)));
  return { json: { items: revisions.map((each) => ({ ...each, changeCause: each.changeCause ?? null })) } };
}
