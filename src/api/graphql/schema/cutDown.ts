/**
 * The schema as text, for some kinds only. It only ever leaves out fields, and the types that nothing leads to any more,
 * so whatever validates against it runs on the gateway.
 */
import { getNamedType, printType } from 'graphql';
import { type Account, BYTES_PER_VALUE } from '../../../base/account.ts';
import type { Work } from '../../../base/scheduler.ts';
import type { Kind } from '../../../model/kind.ts';
import { helperName } from '../../../model/kindNames.ts';
import type { Served } from '../context.ts';
import { type CopyOptions, copyTypes } from './copyTypes.ts';
import { reservedNames } from './extensions.ts';

export interface Cut {
  kinds: readonly Kind[];
  descriptions: boolean;
}

/** Copying and printing a field, in resolved values. */
const FIELD_COST = 1;
const CHUNK_LENGTH = 64 * 1024;

/** With every kind and the descriptions, the text is that of `printSdl`. */
export function* cutDownSdl({ model, schema }: Served, { kinds, descriptions }: Cut, account: Account): Work<Buffer[]> {
  const kept = new Set(kinds);
  const keeps = fieldsNotOf(
    model.kinds.filter((kind) => !kept.has(kind)),
    kinds,
  );
  const types = yield* copyTypes(schema, {
    descriptions,
    keeps(...field) {
      account.spend(FIELD_COST);
      return keeps(...field);
    },
  });
  const chunks: Buffer[] = [];
  let text = '';
  for (const [at, type] of types.entries()) {
    const printed = `${at > 0 ? '\n' : ''}${printType(type)}\n`;
    account.spend(printed.length / BYTES_PER_VALUE);
    text += printed;
    if (text.length > CHUNK_LENGTH || at === types.length - 1) {
      chunks.push(Buffer.from(text));
      text = '';
    }
    yield;
  }
  return chunks;
}

/** Leaves out the root fields of these kinds, their plug-ins' too, and every relation to them. */
function fieldsNotOf(dropped: readonly Kind[], kept: readonly Kind[]): NonNullable<CopyOptions['keeps']> {
  const resources = new Set<unknown>(dropped.map(({ resource }) => resource));
  const types = new Set(dropped.flatMap((kind) => [kind.typeName, helperName(kind, 'Connection')]));
  const namesOf = (kinds: readonly Kind[]): string[] =>
    reservedNames([...new Set(kinds.flatMap(({ definitions }) => definitions))]);
  const handWritten = new Set(namesOf(dropped));
  for (const name of namesOf(kept)) handWritten.delete(name);
  return ({ type, extensions }, name, isOfRoot) =>
    !types.has(getNamedType(type).name) && !resources.has(extensions?.resource) && !(isOfRoot && handWritten.has(name));
}
