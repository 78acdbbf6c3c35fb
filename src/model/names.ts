import { createHash } from 'node:crypto';

/** `cert-manager.io` becomes `CertManagerIo`; capitals inside a word stay. */
export function pascalCase(text: string): string {
  return text
    .split(/[^A-Za-z0-9]+/)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('');
}

/** `NodePool` becomes `nodePool`, `CSINode` becomes `csiNode`. */
export function lowerFirstWord(name: string): string {
  return name.replace(/^[A-Z]+?(?=[A-Z][a-z]{2}|s?$|[^A-Z])/, (word) => word.toLowerCase());
}

/** A printer column's heading as a field: `Ready` is `ready`, `UP-TO-DATE` is `upToDate`. */
export function camelCase(heading: string): string {
  const words = heading.split(/[^A-Za-z0-9]+/).map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word));
  return legalName(lowerFirstWord(pascalCase(words.join(' '))));
}

/** `internalIP` becomes `INTERNAL_IP`. */
export function constantCase(name: string): string {
  return name.replace(/([a-z0-9])([A-Z])/g, '$1_$2').toUpperCase();
}

/** The nearest GraphQL name: illegal characters become `_`, and it starts with neither a digit nor `__`. */
export function legalName(text: string): string {
  return text
    .replace(/\W/g, '_')
    .replace(/^(?=\d|$)/, '_')
    .replace(/^_+/, '_');
}

/** The plural with the Kind's capitals: `NetworkPolicy` and `networkpolicies` give `NetworkPolicies`. */
export function pluralOf(kind: string, plural: string): string {
  let common = 0;
  while (common < kind.length && kind[common]?.toLowerCase() === plural[common]) common++;
  const name = pascalCase(kind.slice(0, common) + plural.slice(common));
  return name === pascalCase(kind) ? `${name}List` : name;
}

/** `io.k8s.api.rbac.v1.Subject` has the area `rbac` and the short name `Subject`. */
export function splitDefinitionName(name: string): { area: string; short: string } {
  const parts = name.split('.');
  return { area: parts.at(-3) ?? '', short: parts.at(-1) ?? '' };
}

/** One namespace of names, in which nothing is ever given out twice. */
export class NameTable {
  readonly #taken: Set<string>;

  constructor(reserved: Iterable<string> = []) {
    this.#taken = new Set(reserved);
  }

  has(name: string): boolean {
    return this.#taken.has(name);
  }

  /**
   * Takes the wanted name and all that is formed from it. If any of those is gone, the name gets a suffix that is
   * hashed from `identity`, and so does not depend on how many others wanted it.
   */
  claim(wanted: string, identity: string, forms: (name: string) => string[] = (name) => [name]): string {
    let name = wanted;
    for (let seed = identity; forms(name).some((form) => this.#taken.has(form)); seed += '+') {
      name = legalName(`${wanted}_${createHash('sha256').update(seed).digest('hex').slice(0, 6)}`);
    }
    for (const form of forms(name)) this.#taken.add(form);
    return name;
  }
}
