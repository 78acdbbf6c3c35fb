import { type Document, isAlias, isMap, isPair, isScalar, isSeq, type Node, type Pair } from 'yaml';
import { quote } from '../../base/errors.ts';
import { type Limits, limitExceeded } from '../../base/limits.ts';
import { isJsonObject, type JsonObject } from '../../kube/object.ts';
import { equalJson } from '../json.ts';
import { MAX_NESTING, maxValues, nestedTooDeeply, tooManyValues } from '../jsonText.ts';
import { NO_BREAK_SPACE, YamlFault } from './fault.ts';
import { STANDARD_TAG, scalarKey, scalarValue } from './scalars.ts';

interface Anchor {
  node: Node;
  /** Undefined while the anchored node is still being read. */
  value?: unknown;
  /** How many values it stands for, with its own aliases written out. */
  size: number;
}

/**
 * The value of a parsed document, with aliases and merge keys resolved as kubectl resolves them. Every use of an
 * alias is the same object, but counts against the limit as a copy would.
 */
export function documentValue(document: Document, limits: Limits): unknown {
  const anchors = new Map<string, Anchor>();
  let mergedKeys = 0;
  let values = 0;

  function valueOfNode(node: unknown, depth: number): unknown {
    if (depth > MAX_NESTING) throw nestedTooDeeply();
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw faultAt(node, 'an alias has no anchor. Put text that starts with * in quotes');
      if (anchor.value === undefined) throw faultAt(node, 'an alias is inside what it stands for');
      values += anchor.size;
      if (values > maxValues(limits)) throw tooManyValues(limits);
      return anchor.value;
    }
    if (isPair(node)) return mapping([node], depth);
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return null;
    const anchor: Anchor = { node, size: 0 };
    const valuesBefore = values++;
    if (node.anchor) anchors.set(node.anchor, anchor);
    if (isScalar(node)) anchor.value = scalarValue(node);
    else if (isMap(node)) anchor.value = mapping(node.items, depth);
    else anchor.value = node.items.map((item) => valueOfNode(item, depth + 1));
    anchor.size = values - valuesBefore;
    return anchor.value;
  }

  /** kubectl applies keys and merges in the order written, so a merge replaces a key that comes before it. */
  function mapping(pairs: readonly Pair[], depth: number): JsonObject {
    const object: JsonObject = Object.create(null);
    const written = new Map<string, unknown>();
    for (const { key, value } of pairs) {
      if (isMergeKey(key)) {
        merge(object, valueOfNode(value, depth + 1), key);
        continue;
      }
      valueOfNode(key, depth + 1);
      const name = nameOf(key);
      object[name] = valueOfNode(value, depth + 1);
      // Charts often repeat a label. With another value, kubectl would silently keep the last.
      // At the top, any repeat is more likely a second document that lacks its `---`.
      if (written.has(name) && (depth === 0 || !equalJson(written.get(name), object[name])))
        throw faultAt(key, `the key ${quote(name)} is given twice`);
      written.set(name, object[name]);
    }
    return object;
  }

  /** Within one merge key's list, the first mapping wins. */
  function merge(object: JsonObject, sources: unknown, key: unknown): void {
    for (const source of Array.isArray(sources) ? sources.toReversed() : [sources]) {
      if (!isJsonObject(source)) throw faultAt(key, '<< needs a mapping, or a list of mappings');
      mergedKeys += 1 + Object.keys(source).length;
      if (mergedKeys > limits.maxTokens) throw limitExceeded(limits, 'maxTokens', 'Each key that << copies counts.');
      Object.assign(object, source);
    }
  }

  function nameOf(key: unknown): string {
    const node = isAlias(key) ? anchors.get(key.source)?.node : key;
    if (!isScalar(node)) throw faultAt(key, 'a key is not text. Is this a {{ template }} that was not filled in?');
    const name = scalarKey(node);
    if (name.startsWith(NO_BREAK_SPACE)) throw faultAt(key, 'bad indentation');
    return name;
  }

  return valueOfNode(document.contents, 0);
}

function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.source === '<<' && (key.tag ? key.tag === `${STANDARD_TAG}merge` : key.type === 'PLAIN');
}

function faultAt(node: unknown, message: string): YamlFault {
  return new YamlFault(message, (node as Node | null)?.range?.[0] ?? 0);
}
