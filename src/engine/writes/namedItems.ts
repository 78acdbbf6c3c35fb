/** Keeps a patch of no stated type from replacing a list of named things, such as containers, with less than it held. */
import { type Cause, invalidManifest, quote } from '../../base/errors.ts';
import { equalJson, stringifyJson } from '../../encoding/json.ts';
import { isJsonObject, type JsonObject, type KubeObject, own } from '../../kube/object.ts';
import { dereference, type JsonSchema, propertyOf, valuesOf } from '../../model/jsonSchema.ts';
import type { Kind } from '../../model/kind.ts';

const ADVICE =
  'would be removed, because a patch of a custom kind replaces a list whole. Send the list with all that it should keep, ' +
  'or change one item by a JSON patch (application/json-patch+json; type: JSON), ' +
  'or say that you mean to replace it (application/merge-patch+json; type: MERGE)';

export function hasList(patch: unknown): boolean {
  return Array.isArray(patch) || (isJsonObject(patch) && Object.values(patch).some(hasList));
}

/** Refuses a merge patch that loses an item or a member of one without saying so, as a null would. */
export function checkNamedItems(kind: Kind, patch: JsonObject, before: KubeObject, after: KubeObject): void {
  const { schema: root, definitions = {} } = kind.source?.document ?? {};
  const lost: string[] = [];

  function compare(sent: unknown, old: unknown, now: unknown, used: JsonSchema | undefined, path: string): void {
    if (sent === null || old === null) return;
    // A member that is left out may come back as its default.
    if (now === undefined || now === null || (sent === undefined && !equalJson(old, now))) return void lost.push(path);
    const schema = used && dereference(used, definitions);
    if (Array.isArray(old) && Array.isArray(sent) && Array.isArray(now)) compareItems(sent, old, now, schema, path);
    if (!isJsonObject(old) || !isJsonObject(sent)) return;
    for (const [key, value] of Object.entries(old)) {
      // Outside a list, what the patch does not name is kept.
      if (own(sent, key) === undefined && !path.includes('[')) continue;
      const below = schema && (propertyOf(schema, key) ?? valuesOf(schema));
      compare(own(sent, key), value, own(now, key), below, path ? `${path}.${key}` : key);
    }
  }

  function compareItems(
    sent: unknown[],
    old: unknown[],
    now: unknown[],
    schema: JsonSchema | undefined,
    path: string,
  ): void {
    const keys = schema?.['x-kubernetes-list-map-keys'] ?? ['name'];
    const nameOf = (item: unknown): string => stringifyJson(keys.map((key) => own(item, key) ?? null));
    // A name need not be unique: one volume can be mounted twice.
    const positions = new Map<string, number[]>();
    for (const [index, item] of [...now.entries()].reverse()) {
      const others = positions.get(nameOf(item));
      if (others) others.push(index);
      else positions.set(nameOf(item), [index]);
    }
    for (const item of old.filter((each) => own(each, keys[0] ?? '') !== undefined)) {
      const index = positions.get(nameOf(item))?.pop() ?? -1;
      compare(
        sent[index],
        item,
        now[index],
        schema?.items,
        `${path}[${quote(keys.map((key) => own(item, key)).join('/'))}]`,
      );
    }
  }

  compare(patch, before, after, root, '');
  const causes = lost.map((field, index): Cause => ({ field, message: index === 0 ? ADVICE : 'would be removed too' }));
  if (causes.length > 0) throw invalidManifest(causes);
}
