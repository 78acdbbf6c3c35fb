import { expect } from 'vitest';
import { resourcePath } from '../../src/cluster/connection/paths.ts';
import { tablesOf } from './tables.ts';

export const text = { type: 'string' };
export const object = (properties, more) => ({ type: 'object', properties, ...more });
export const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

/** An established CRD of one version, or of `versions`, which maps names to schemas. The first is stored. */
export function crdOf({ group, kind, plural = `${kind.toLowerCase()}s`, namespaced = true, ...rest }) {
  const { schema = object({ spec: object({ size: text }) }), versions = { v1: schema }, columns } = rest;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: Object.entries(versions).map(([name, openAPIV3Schema], index) => ({
        name,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema },
        ...(columns && { additionalPrinterColumns: columns }),
      })),
    },
    status: { conditions: [{ type: 'Established', status: 'True' }] },
  };
}

export function refOf({ spec: { group, names, scope, versions } }, version = versions[0].name) {
  return { group, version, kind: names.kind, plural: names.plural, namespaced: scope === 'Namespaced' };
}

/** Expects a served kind's printer columns to hold the cells of the API server's table. Gives those cells. */
export async function expectColumns(gateway, cluster, kind, key) {
  const names = kind.columns.slice(kind.namespaced ? 3 : 2).filter((name) => !/^_(cluster|health|updated)/.test(name));
  // A CRD with no columns of its own gets Age in the table, which here is `createdAt`.
  const columns = names.length > 0 ? names : ['createdAt'];
  const [[_name, ...table]] = await tablesOf(cluster, resourcePath(kind, key));
  const where = `name: "${key.name}"${key.namespace ? `, namespace: "${key.namespace}"` : ''}`;
  const read = async () =>
    Object.values((await gateway.data(`{ it: ${kind.getField}(${where}) {${columns}} }`)).it ?? {});
  // The table shows a time as an age.
  const cells = table.map(({ type, cell }) => (type === 'date' && cell ? expect.stringMatching(/^\d{4}-.*T/) : cell));
  await expect.poll(read).toEqual(cells);
  return table.map(({ cell }) => cell);
}
