// Lists of plain objects, filtered and ordered by the pure query code alone, with no cluster and no cache.
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { passes } from '../../src/query/filter.ts';
import { parseListQuery } from '../../src/query/listQuery.ts';
import { Order } from '../../src/query/order.ts';
import { crdOf, OPEN, object, text } from './crds.ts';
import { modelOf, sourceOf } from './derived.ts';

export const readers = (column) => (each) => column.value(each, []) ?? null;

const spec = object({
  free: { type: 'object', ...OPEN },
  due: { type: 'string', format: 'date-time' },
  version: text,
  title: text,
});
const columns = ['Version', 'Title'].map((name) => ({ name, type: 'string', jsonPath: `.spec.${name.toLowerCase()}` }));
const model = await modelOf([sourceOf(crdOf({ group: 'a.test', kind: 'Thing', schema: object({ spec }), columns }))]);

export const [nodes, pods, gitJobs, things] = ['nodes', 'pods', 'gitjobs', 'things.a.test'].map((name) =>
  model.named(name),
);

/** One object for each entry, named after its key. */
export const objectsOf = (contents) =>
  Object.entries(contents).map(([name, content]) => ({ ...content, metadata: { name, ...content.metadata } }));

export const queryOf = (kind, args) => parseListQuery(kind, args, DEFAULT_LIMITS);

/** The names of the objects that a list with these arguments has, in its order. */
export function namesIn(kind, objects, args) {
  const query = queryOf(kind, args);
  const order = new Order(query.order, readers);
  return objects
    .filter((each) => !query.filter || passes(query.filter, each, readers))
    .filter((each) => !query.after || order.compare(order.positionOf(each), query.after) > 0)
    .sort((a, b) => order.compare(order.positionOf(a), order.positionOf(b)))
    .map(({ metadata }) => metadata.name);
}
