// How long other requests wait while the gateway does something large.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { longestStall, msOf, until } from './measure.mjs';
import { startGateway, using } from './servers.mjs';

const CRD = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/gitjobs.gitjob.cattle.io';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');

const ABUSES = [
  `{ nodes(first: 100) { items { ${'pods { items { node {'.repeat(8)} name ${'} } }'.repeat(8)} } } }`,
  `{ nodes { items { ${times(5000, (n) => `a${n}: name`)} } } }`,
  `{ ${times(500, (n) => `a${n}: pods(where: { name: { ne: "${n}" } }, orderBy: { field: CREATED_AT }, first: 5000) { items { name } }`)} }`,
  `{ node(name: "a") { ${times(20_000, () => 'name')} } }`,
  `{ node(name: "a") { ...F0 } } ${times(30, (n) => `fragment F${n} on Node { ...F${n + 1} ...F${n + 1} }`)} fragment F30 on Node { name }`,
];

/** A new property in a CRD makes a gateway that serves all kinds build its whole schema again. */
export function reloadStall(plane) {
  return using(startGateway(plane, '--resources', 'all'), async (gateway) => {
    await gateway.data('{ __typename }');
    const path = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/added';
    const body = [{ op: 'add', path, value: { type: 'string' } }];
    return longestStall(gateway, async () => {
      await plane.client.json({ method: 'PATCH', path: CRD, body, contentType: 'application/json-patch+json' });
      await until(() =>
        sleep(200).then(
          async () => !(await gateway.text('{ gitJobs { items { spec { added } } } }')).includes('errors'),
        ),
      );
    });
  });
}

export async function runaways(gateway) {
  const refusals = [];
  const stallMs = await longestStall(gateway, async () => {
    for (const query of ABUSES)
      refusals.push(await msOf(async () => assert.match(await gateway.text(query), /LIMIT_EXCEEDED/)));
  });
  return { stallMs, refusals };
}
