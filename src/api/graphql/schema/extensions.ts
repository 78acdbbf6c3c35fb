import { isTypeDefinitionNode, Kind, parse } from 'graphql';
import type { Plugin, SchemaExtension } from '../../plugin.ts';
import { GATEWAY_FIELDS } from './gatewayFields.ts';
import { ROOTS } from './registry.ts';
import { RUN_FIELDS } from './runFields.ts';
import { SET_FIELDS } from './setFields.ts';
import { VIEWER_FIELDS } from './viewerFields.ts';

/** The hand-written parts of the schema: the gateway's own, and those of these plug-ins. */
export function schemaExtensions(plugins: readonly Plugin[]): SchemaExtension[] {
  return [
    GATEWAY_FIELDS,
    VIEWER_FIELDS,
    RUN_FIELDS,
    SET_FIELDS,
    ...new Set(plugins.flatMap(({ graphql }) => graphql ?? [])),
  ];
}

/** What is hand-written or a column's enum, and so not for a kind to take: types, root fields, and `Type.field`. */
export function reservedNames(plugins: readonly Plugin[]): string[] {
  const handWritten = schemaExtensions(plugins)
    .flatMap(({ typeDefs }) => parse(typeDefs).definitions)
    .flatMap((node) => {
      if (isTypeDefinitionNode(node)) return node.name.value;
      if (node.kind !== Kind.OBJECT_TYPE_EXTENSION) return [];
      const prefix = ROOTS.some((root) => root === node.name.value) ? '' : `${node.name.value}.`;
      return (node.fields ?? []).map(({ name }) => prefix + name.value);
    });
  const enums = plugins
    .flatMap(({ columns = [] }) => columns)
    .flatMap(({ type }) => (typeof type === 'object' ? [type.name, `${type.name}Filter`] : []));
  return [...handWritten, ...enums];
}
