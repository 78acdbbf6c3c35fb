import { actionsOf } from '../../../engine/actions/catalog.ts';
import type { Procedure } from '../../../engine/actions/procedure.ts';
import type { JsonObject } from '../../../kube/object.ts';
import type { ActionArgument } from '../../../model/actionRules.ts';
import type { Kind } from '../../../model/kind.ts';
import { ACTION_PARAMETERS } from '../actionRoutes.ts';
import { answer, operation, type Paths, requestBody } from './operation.ts';
import { OBJECT_RUN } from './ownSchemas.ts';
import { headerParameters, queryParameters } from './parameters.ts';
import { BOOLEAN, INTEGER, refTo, TEXT } from './schemas.ts';

const SCHEMAS = { String: TEXT, Int: INTEGER, Boolean: BOOLEAN };

/** `one` is the path of one object. */
export function actionPaths(kind: Kind, one: string): Paths {
  const actions = kind.writable ? [...actionsOf(kind)] : [];
  return Object.fromEntries(
    actions.map(([name, procedure]) => [
      `${one}/${name}`,
      { post: actionOperation(`${name}${kind.typeName}`, procedure, refTo(OBJECT_RUN)) },
    ]),
  );
}

export function actionOperation(id: string, procedure: Procedure, run: JsonObject): JsonObject {
  const { description, storesKeys, needsWait } = procedure;
  const parameters = [
    ...queryParameters(...ACTION_PARAMETERS),
    ...(storesKeys ? headerParameters('Idempotency-Key') : []),
  ];
  const declared = Object.entries(procedure.arguments ?? {});
  return {
    ...operation(id, parameters, {
      200: answer('With wait or dryRun: the run, which succeeded.', run),
      ...(!needsWait && { 202: answer('The run. Location is its URL.', run) }),
    }),
    ...(description && { description }),
    ...(declared.length > 0 && { requestBody: argumentsBody(declared) }),
  };
}

function argumentsBody(declared: [string, ActionArgument][]): JsonObject {
  const properties = Object.fromEntries(
    declared.map(([name, { type, description, min }]) => [name, { ...SCHEMAS[type], description, minimum: min }]),
  );
  const required = declared.filter(([, argument]) => argument.required).map(([name]) => name);
  const schema = { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
  return requestBody({ 'application/json': schema }, required.length > 0);
}
