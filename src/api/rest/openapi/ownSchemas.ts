// The bodies that come from kubegate itself, and not from a kind's schema.
import { HTTP_STATUS } from '../../../base/errors.ts';
import { RUN_ACTIONS } from '../../../engine/runs/runObject.ts';
import type { JsonObject } from '../../../kube/object.ts';
import { RUN_PHASES } from '../../../model/runPhase.ts';
import { arrayOf, BOOLEAN, INTEGER, orNull, record, refTo, type Schemas, TEXT, TEXT_OR_NULL } from './schemas.ts';

/** The run of a kind whose plug-in describes none of its own. */
export const OBJECT_RUN = 'kubegate.ObjectRun';

/** What every run has. */
export const RUN_MEMBERS: Schemas = {
  id: TEXT,
  cluster: TEXT,
  phase: refTo('kubegate.RunPhase'),
  done: BOOLEAN,
  generation: { type: ['integer', 'null'] },
  revision: TEXT_OR_NULL,
  message: TEXT_OR_NULL,
  warnings: arrayOf(TEXT),
};

const patch = (description: string): JsonObject => ({ type: 'object', description, additionalProperties: true });

export const OWN_SCHEMAS: Schemas = {
  'kubegate.PageInfo': record({
    hasNextPage: BOOLEAN,
    hasPreviousPage: BOOLEAN,
    startCursor: TEXT_OR_NULL,
    endCursor: TEXT_OR_NULL,
  }),
  'kubegate.Group': record(
    { value: { type: ['string', 'number', 'boolean', 'null'] }, count: INTEGER },
    { groups: arrayOf(refTo('kubegate.Group')) },
  ),
  'kubegate.Deleted': record({ id: TEXT, name: TEXT, cluster: TEXT }, { namespace: TEXT }),
  'kubegate.Skipped': record({ cluster: TEXT, code: refTo('kubegate.ErrorCode'), message: TEXT }, { resource: TEXT }),
  'kubegate.Cluster': record({
    name: TEXT,
    home: BOOLEAN,
    reachable: BOOLEAN,
    version: TEXT_OR_NULL,
    staleSince: TEXT_OR_NULL,
    message: TEXT_OR_NULL,
  }),
  'kubegate.Viewer': record(
    { username: TEXT_OR_NULL, groups: orNull(arrayOf(TEXT)) },
    { namespaces: { ...arrayOf(TEXT), description: 'With resource: those in which the caller may.' } },
  ),
  'kubegate.RunPhase': { ...TEXT, enum: RUN_PHASES },
  'kubegate.ErrorCode': { ...TEXT, enum: Object.keys(HTTP_STATUS) },
  'kubegate.RunAction': { ...TEXT, enum: RUN_ACTIONS },
  'kubegate.RunObject': record({
    cluster: TEXT,
    resource: TEXT,
    namespace: TEXT_OR_NULL,
    name: TEXT,
    action: refTo('kubegate.RunAction'),
    phase: refTo('kubegate.RunPhase'),
    message: TEXT_OR_NULL,
    diff: TEXT_OR_NULL,
  }),
  [OBJECT_RUN]: record(RUN_MEMBERS, { objects: arrayOf(refTo('kubegate.RunObject')) }),
  'kubegate.PathFilters': { type: 'object', additionalProperties: TEXT },
  'kubegate.MergePatch': patch('A JSON merge patch. A list replaces the whole list, and null removes.'),
  'kubegate.StrategicMergePatch': patch('As kubectl patch sends it: lists merge by key. Built-in kinds only.'),
};

/** `runs` names the schemas of runs, the one with most members first: a generated client takes the first that fits. */
export function problemSchema(runs: readonly string[]): JsonObject {
  return record(
    { type: TEXT, title: TEXT, status: INTEGER, code: refTo('kubegate.ErrorCode'), detail: TEXT },
    {
      requestId: TEXT,
      cluster: TEXT,
      causes: arrayOf(record({ field: TEXT, message: TEXT })),
      run: { anyOf: runs.map(refTo), description: 'With status 424: the run that did not succeed.' },
    },
  );
}
