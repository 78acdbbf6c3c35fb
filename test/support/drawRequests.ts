// Draws requests from a GraphQL schema and an OpenAPI document, whatever fields, routes and arguments they have.
import {
  getNamedType,
  getNullableType,
  isAbstractType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
} from 'graphql';

/** A wait would last, and a live read has no API server to go to. A write gets as far as its first request. */
const LEFT_OUT = /^(wait|waitSeconds|settle|settleSeconds|for|failOn|live|follow|after|cluster)$/;
const MAX_FIELDS = 400;

/** `samples` has, for each kind, the `names` of its odd objects and the `paths` into them. */
export function requestDrawer({ below, pick }, { model, limits, samples }) {
  const oneIn = (count) => below(count) === 0;
  const some = (list, counts) => [...new Set(Array.from({ length: list.length && pick(counts) }, () => pick(list)))];
  const kindNamed = (text) =>
    model.kinds
      .filter(({ typeName }) => text.startsWith(typeName))
      .sort((a, b) => b.typeName.length - a.typeName.length)[0];

  /** A value for an argument or parameter: one that suits its name if that is known, and else any of its type. */
  function valueFor(name, type, kind) {
    const { names, paths } = samples.get(kind);
    const column = () => pick(kind.columns).name;
    const texts = {
      namespace: () => pick(['odd', 'odd', 'plain']),
      name: () => pick(names),
      path: () => pick(paths),
      clusters: () => '*',
      resource: () => pick(model.kinds).resource,
      label: () => 'team',
      labelSelector: () => Array.from({ length: pick([1, 30, 3000]) }, (_, n) => `k${n}!=a`).join(),
      fieldSelector: () => pick([`metadata.name=${pick(names)}`, 'metadata.name!=a']),
      search: () => pick(['v1', 'odd v24 plain']),
      groupBy: () => pick([column(), pick(paths)]),
      orderBy: () => pick([column(), pick(paths)]),
      fields: () => Array.from({ length: pick([1, 30]) }, () => pick([column(), pick(paths)])).join(),
      sum: () => pick(paths),
    };
    if (/^bool/i.test(type)) return !oneIn(3);
    if (/^(int|float|number)/i.test(type)) return pick([0, 1, 50, limits.maxItems, limits.maxItems + 1]);
    if (type === 'DateTime') return '2030-01-01T00:00:00Z';
    return (texts[name] ?? texts[name.replace(/s$/, '')])?.() ?? pick(['v1', '1', pick(paths), 'x'.repeat(2000)]);
  }

  function graphql(schema, operation, rootField) {
    let [fields, serial] = [0, 0];

    function literal(name, wrapped, kind, depth) {
      const type = getNullableType(wrapped);
      if (isListType(type))
        return `[${Array.from({ length: depth < 2 ? pick([1, 1, 2, 30]) : 1 }, () => literal(name, type.ofType, kind, depth + 1))}]`;
      if (isEnumType(type)) return pick(type.getValues()).name;
      if (!isInputObjectType(type)) return JSON.stringify(valueFor(name, type.name, kind));
      return `{${members(Object.values(type.getFields()), depth < 4 ? [1] : [0], kind, depth + 1)}}`;
    }

    function members(all, counts, kind, depth) {
      const optional = all.filter(({ name, type }) => !isNonNullType(type) && !LEFT_OUT.test(name));
      const liked = optional.filter(({ name }) => /^(_?path|where|namespace)$/.test(name));
      const chosen = some(liked.length > 0 && oneIn(2) ? liked : optional, counts);
      return [...all.filter(({ type }) => isNonNullType(type)), ...chosen]
        .map(({ name, type }) => `${name}: ${literal(name, type, kind, depth)}`)
        .join();
    }

    function field({ name, type, args }, outerKind, depth) {
      const named = getNamedType(type);
      const kind = kindNamed(named.name) ?? outerKind;
      const before = fields++;
      const given = members(args, [0, 1, 1, 1, 2], kind, 0);
      const text = `${name}${given && `(${given})`} ${isLeafType(named) ? '' : select(named, kind, depth + 1)}`;
      const size = fields - before;
      const copies = oneIn(4) && text.length < 500 ? Math.max(1, Math.min(50, (MAX_FIELDS - fields) / size)) : 1;
      const isAlone = operation === 'subscription' && depth === 0;
      fields += isAlone ? 0 : (copies - 1) * size;
      return Array.from({ length: isAlone ? 1 : copies }, () => `a${serial++}: ${text}`).join(' ');
    }

    function select(type, kind, depth) {
      const on = isAbstractType(type) ? pick(schema.getPossibleTypes(type)) : type;
      const usable = Object.values(on.getFields()).filter(
        (each) => (depth < 6 && fields < MAX_FIELDS) || isLeafType(getNamedType(each.type)),
      );
      // Most of a schema is plain properties, and most of the work is in resolvers.
      const resolved = usable.filter(({ resolve, name }) => resolve || name === 'upserted');
      const chosen = some(resolved.length > 0 && !oneIn(4) ? resolved : usable, [1, 2, 4]);
      return `{ __typename ... on ${on} { __typename ${chosen.map((each) => field(each, kind, depth)).join(' ')} } }`;
    }

    return { query: `${operation} { ${field(rootField, pick(model.kinds), 0)} }` };
  }

  function rest(document, path, method) {
    const kind =
      model.kinds.find(({ resource }) => path.split('/').includes(resource) && resource !== 'namespaces') ??
      model.named('namespaces');
    const { parameters = [], requestBody } = document.paths[path][method];
    const inQuery = parameters
      .map((each) => document.components.parameters[each.$ref?.split('/').at(-1)] ?? each)
      .filter((each) => each.in === 'query' && !LEFT_OUT.test(each.name));
    const [filters, others] = [true, false].map((wanted) =>
      inQuery.filter(({ name }) => name.startsWith('where') === wanted),
    );
    const query = [
      ...inQuery.filter(({ required }) => required),
      ...some(others, [1, 2]),
      ...some(filters, [0, 1]),
    ].map(({ name, schema }) =>
      schema.$ref
        ? [`where.${valueFor('path', 'text', kind)}.ne`, 'v1']
        : [name, String(valueFor(name, schema.type, kind))],
    );
    const url = path.replace(/\{(\w+)\}/g, (_, name) => valueFor(name, 'text', kind));
    const [type] = Object.keys(requestBody?.content ?? {});
    const body = type && JSON.stringify(samples.get(kind).objects.at(-1 - below(4)));
    return { method: method.toUpperCase(), url, query: Object.fromEntries(query), type, body };
  }

  /** One request for each root field and each operation. Those that only read come `reads` times. */
  return function* everyEntry(schema, document, reads) {
    for (let round = 0; round < reads; round++) {
      for (const operation of round === 0 ? ['query', 'subscription', 'mutation'] : ['query', 'subscription'])
        for (const each of Object.values(schema.getRootType(operation).getFields()))
          yield graphql(schema, operation, each);
      for (const [path, { parameters: _, ...methods }] of Object.entries(document.paths))
        for (const method of Object.keys(methods))
          if (round === 0 || method === 'get') yield rest(document, path, method);
    }
  };
}
